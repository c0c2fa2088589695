<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>..</relativePath></parent>
  <artifactId>h2h-features</artifactId>
  <packaging>pom</packaging>
  <description>One Karaf feature for each capability</description>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-camel-runtime</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-config</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-camel-core</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-security</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-transform</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-validation</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-finacle-wrapper</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-ack-nack</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-file-adapter</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-mailbox</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-shell</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <resources><resource><directory>src/main/feature</directory><filtering>true</filtering></resource></resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals><goal>attach-artifact</goal></goals>
            <configuration>
              <artifacts>
                <artifact><file>${project.build.directory}/feature.xml</file><type>xml</type><classifier>features</classifier></artifact>
              </artifacts>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
