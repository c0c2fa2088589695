<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-flows</artifactId>
  <packaging>bundle</packaging>
  <description>Camel routes as profile steps</description>

  <properties>
    <bundle.imports>!com.sun.*,!sun.*,!org.relaxng.*,!org.iso_relax.*,!org.apache.xerces.*,!org.apache.xml.*,!com.ctc.wstx.*,!aQute.*,!org.graalvm.*,!org.joni.*,!org.jcodings.*,!com.fasterxml.jackson.dataformat.yaml,!javax.annotation.*,!edu.umd.*,!jakarta.*,!org.apache.camel.dsl.yaml.*,!org.apache.camel.spi.annotations,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-store</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <!-- Without Camel's core and Jackson, which the container has. -->
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-yaml-dsl</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-yaml-dsl-common</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-yaml-dsl-deserializers</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-dsl-support</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-csv</artifactId><version>${camel.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><version>2.0.8</version>
      <exclusions>
        <exclusion><groupId>com.fasterxml.jackson.core</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.fasterxml.jackson.dataformat</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId><artifactId>jackson-dataformat-xml</artifactId><version>${jackson.version}</version>
      <exclusions>
        <exclusion><groupId>com.fasterxml.jackson.core</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.github.resilience4j</groupId><artifactId>resilience4j-circuitbreaker</artifactId><version>2.4.0</version></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.dataformat</groupId><artifactId>jackson-dataformat-yaml</artifactId><version>${jackson.version}</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <!-- Woodstox is used directly, so its annotations must not ask for a service loader. -->
            <_bundleannotations>io.h2h.*</_bundleannotations>
            <_metainf-services>none</_metainf-services>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
