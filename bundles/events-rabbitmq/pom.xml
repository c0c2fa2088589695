<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-events-rabbitmq</artifactId>
  <packaging>bundle</packaging>
  <description>Events to RabbitMQ</description>

  <properties>
    <!-- The client runs on plain sockets, and without metrics. -->
    <bundle.imports>!io.netty.*,!io.micrometer.*,!io.opentelemetry.*,!com.codahale.*,!com.fasterxml.*,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency>
      <groupId>com.rabbitmq</groupId><artifactId>amqp-client</artifactId><version>5.38.0</version>
      <exclusions>
        <exclusion><groupId>io.netty</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-brokers</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
