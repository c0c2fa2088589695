<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-soap</artifactId>
  <packaging>bundle</packaging>
  <description>The SOAP API for partners</description>

  <properties>
    <cxf.version>4.2.4</cxf.version>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>org.eclipse.jetty</groupId><artifactId>jetty-server</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><scope>test</scope></dependency>
    <!-- The tests generate a client from the WSDL that is served. -->
    <dependency><groupId>org.apache.cxf</groupId><artifactId>cxf-tools-wsdlto-frontend-jaxws</artifactId><version>${cxf.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.cxf</groupId><artifactId>cxf-tools-wsdlto-databinding-jaxb</artifactId><version>${cxf.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.cxf</groupId><artifactId>cxf-rt-frontend-jaxws</artifactId><version>${cxf.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.cxf</groupId><artifactId>cxf-rt-transports-http</artifactId><version>${cxf.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
