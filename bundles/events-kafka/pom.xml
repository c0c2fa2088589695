<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-events-kafka</artifactId>
  <packaging>bundle</packaging>
  <description>Events to Kafka</description>

  <properties>
    <!-- OAuth, Kerberos and telemetry are not offered. The codecs are, since clearing chooses how its notices are compressed. -->
    <bundle.imports>!org.jetbrains.*,!android.*,!org.jose4j.*,!io.grpc.*,!io.opentelemetry.*,!com.google.protobuf.*,!sun.*,!com.ibm.*,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-kafka</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-brokers</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
