<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-format-mt101</artifactId>
  <packaging>bundle</packaging>
  <description>The SWIFT MT101 reader</description>

  <properties>
    <!-- Left out: what Prowide needs only for XML, JSON, persistence and bean validation, none of which is used. -->
    <bundle.imports>io.h2h.*,com.google.common.*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.prowidesoftware</groupId><artifactId>pw-swift-core</artifactId><version>SRU2025-10.3.14</version></dependency>
  </dependencies>
</project>
