<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-security</artifactId>
  <packaging>bundle</packaging>
  <description>OpenPGP: decrypt and verify, sign and encrypt</description>

  <properties>
    <!-- Bouncy Castle marks its JDK imports optional. Those for its LDAP and JDBC stores, never loaded, are left out. -->
    <bundle.imports>!javax.naming.*,!javax.sql.*,javax.*;resolution:=mandatory,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>org.bouncycastle</groupId><artifactId>bcpg-jdk18on</artifactId><version>${bouncycastle.version}</version></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
  </dependencies>
</project>
