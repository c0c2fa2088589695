<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-shell</artifactId>
  <packaging>bundle</packaging>
  <description>Console commands</description>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>org.apache.karaf.shell</groupId><artifactId>org.apache.karaf.shell.core</artifactId><version>${karaf.version}</version><scope>provided</scope></dependency>
    <dependency>
      <groupId>org.apache.karaf.features</groupId><artifactId>org.apache.karaf.features.core</artifactId><version>${karaf.version}</version><scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf.bundle</groupId><artifactId>org.apache.karaf.bundle.core</artifactId><version>${karaf.version}</version><scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.osgi</groupId><artifactId>org.osgi.service.component</artifactId><version>1.5.1</version><scope>provided</scope></dependency>
    <!-- Only its manifest parser and versions are copied in, by Conditional-Package below. -->
    <dependency><groupId>org.apache.felix</groupId><artifactId>org.apache.felix.utils</artifactId><version>1.11.8</version><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Karaf-Commands>io.h2h.shell</Karaf-Commands>
            <Conditional-Package>org.apache.felix.utils.*</Conditional-Package>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
