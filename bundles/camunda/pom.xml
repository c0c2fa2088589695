<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-camunda</artifactId>
  <packaging>bundle</packaging>
  <description>Review cases decided in a Camunda 7 engine</description>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
    <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId><version>2.2.224</version><scope>test</scope></dependency>
    <dependency>
      <groupId>org.operaton.bpm.springboot</groupId><artifactId>operaton-bpm-spring-boot-starter-rest</artifactId><version>1.0.3</version><scope>test</scope>
      <exclusions><exclusion><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-logging</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
