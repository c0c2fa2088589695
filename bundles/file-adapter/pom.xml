<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-file-adapter</artifactId>
  <packaging>bundle</packaging>
  <description>Polled SFTP and directory channels</description>

  <properties>
    <!-- FTP, and what JSch can do without. -->
    <bundle.imports>!org.apache.commons.net.*,!com.sun.jna.*,!org.apache.logging.*,!org.bouncycastle.*,!org.newsclub.*,!org.ietf.jgss,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-ftp</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>camel-file</artifactId></exclusion>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>camel-health</artifactId></exclusion>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>camel-core-catalog</artifactId></exclusion>
        <exclusion><groupId>commons-net</groupId><artifactId>commons-net</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-sshd</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <!-- OpenSSH takes passwords only for real accounts. -->
    <dependency>
      <groupId>org.apache.sshd</groupId><artifactId>sshd-sftp</artifactId><version>2.20.1</version><scope>test</scope>
      <exclusions><exclusion><groupId>org.slf4j</groupId><artifactId>jcl-over-slf4j</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
  </dependencies>
</project>
