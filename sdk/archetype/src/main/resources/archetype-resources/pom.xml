<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>${groupId}</groupId>
  <artifactId>${artifactId}</artifactId>
  <version>${version}</version>
  <packaging>bundle</packaging>
  <description>The H2H step ${stepCode} for the partner ${partner}</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <h2h.version>@project.version@</h2h.version>
    <camel.version>@camel.version@</camel.version>
  </properties>

  <!-- "provided" is imported from the gateway; "compile" is embedded in the bundle, where no other bundle sees it. -->
  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId><version>${h2h.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId><version>${camel.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.osgi</groupId><artifactId>org.osgi.service.component.annotations</artifactId><version>1.5.1</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId><version>${h2h.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.5</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version></plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>feature</id>
            <phase>process-resources</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <resources><resource><directory>src/main/feature</directory><filtering>true</filtering></resource></resources>
              <outputDirectory>target/feature</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <version>6.2.0</version>
        <extensions>true</extensions>
        <configuration>
          <obrRepository>NONE</obrRepository>
          <instructions>
            <Bundle-SymbolicName>${artifactId}</Bundle-SymbolicName>
            <!-- With no exports, replacing this bundle restarts no other. -->
            <Export-Package>!*</Export-Package>
            <!-- io.h2h.api gets a consumer's range, up to its next major version. Camel's jars state none. -->
            <Import-Package>org.apache.camel.*;version="[4,5)",*</Import-Package>
            <Embed-Dependency>*;scope=compile|runtime</Embed-Dependency>
            <Embed-Transitive>true</Embed-Transitive>
            <_noimportjava>true</_noimportjava>
          </instructions>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.apache.karaf.tooling</groupId>
        <artifactId>karaf-maven-plugin</artifactId>
        <version>@karaf.version@</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>kar</goal></goals>
            <configuration>
              <!-- For further files of the KAR. The default would pack the classes a second time. -->
              <resourcesDir>src/main/kar</resourcesDir>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
