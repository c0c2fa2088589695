<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-config</artifactId>
  <packaging>bundle</packaging>
  <description>Partners and profiles as rows, edited as YAML</description>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>com.google.re2j</groupId><artifactId>re2j</artifactId></dependency>
    <dependency><groupId>io.github.java-diff-utils</groupId><artifactId>java-diff-utils</artifactId><version>4.12</version></dependency>
    <dependency><groupId>org.snakeyaml</groupId><artifactId>snakeyaml-engine</artifactId><version>3.2</version></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
  </dependencies>
</project>
