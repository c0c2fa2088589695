<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-finacle-wrapper</artifactId>
  <packaging>bundle</packaging>
  <description>Core banking over FIXML</description>

  <properties>
    <!-- HttpCore's socket tuning, which is not used here. -->
    <bundle.imports>!jdk.net,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>org.apache.httpcomponents.core5</groupId><artifactId>httpcore5</artifactId><version>5.4.4</version></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-brokers</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-simulator</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
