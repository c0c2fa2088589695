<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>..</relativePath></parent>
  <artifactId>h2h-itests</artifactId>
  <description>Tests of the assembled distribution</description>

  <properties>
    <pax.exam.version>4.14.0</pax.exam.version>
    <!-- The archive under test. -->
    <h2h.archive>${project.basedir}/../karaf-assembly/target/h2h-${project.version}.tar.gz</h2h.archive>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <!-- Only so that the archive is built first. -->
      <groupId>io.h2h</groupId><artifactId>h2h-distribution</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-plugin-archetype</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-cli</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-brokers</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><scope>test</scope></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId><scope>test</scope></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.ops4j.pax.exam</groupId><artifactId>pax-exam-container-karaf</artifactId><version>${pax.exam.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.ops4j.pax.exam</groupId><artifactId>pax-exam-spi</artifactId><version>${pax.exam.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.ops4j.pax.url</groupId><artifactId>pax-url-aether</artifactId><version>2.6.17</version><scope>test</scope></dependency>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
    <dependency><groupId>org.junit.vintage</groupId><artifactId>junit-vintage-engine</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka-clients</artifactId><version>4.3.2</version><scope>test</scope></dependency>
    <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><version>3.0.9</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkedProcessTimeoutInSeconds>1800</forkedProcessTimeoutInSeconds>
          <!-- Each has a container of its own. Much of a test is waiting, so two fit two cores. -->
          <forkCount>2</forkCount>
          <systemPropertyVariables>
            <h2h.archive>${h2h.archive}</h2h.archive>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- The archive exists only from the package phase on. -->
          <execution><id>default-test</id><phase>integration-test</phase></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
