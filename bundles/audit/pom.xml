<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-audit</artifactId>
  <packaging>bundle</packaging>
  <description>The audit chain, evidence and retention</description>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>de.siegmar</groupId><artifactId>fastcsv</artifactId><version>${fastcsv.version}</version></dependency>
    <dependency><groupId>org.apache.karaf.shell</groupId><artifactId>org.apache.karaf.shell.core</artifactId><version>${karaf.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
  </dependencies>
</project>
