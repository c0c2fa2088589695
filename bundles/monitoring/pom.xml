<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-monitoring</artifactId>
  <packaging>bundle</packaging>
  <description>Prometheus metrics and health checks</description>

  <properties>
    <!-- The protobuf writer is not embedded, and only text is served. -->
    <bundle.imports>!io.prometheus.*,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>org.eclipse.jetty</groupId><artifactId>jetty-server</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>com.zaxxer</groupId><artifactId>HikariCP</artifactId><version>4.0.3</version><scope>provided</scope></dependency>
    <dependency><groupId>io.prometheus</groupId><artifactId>prometheus-metrics-exposition-textformats</artifactId><version>1.10.0</version></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
  </dependencies>
</project>
