<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-transform</artifactId>
  <packaging>bundle</packaging>
  <description>Readers that turn files into payments</description>

  <properties>
    <!-- Left out: Woodstox's own validators and OSGi activator, which are never used, other compression methods, and build-time annotations. -->
    <bundle.imports>!com.sun.*,!org.apache.xerces.*,!org.apache.xml.*,!org.relaxng.*,!org.iso_relax.*,!com.ctc.wstx.*,!org.brotli.*,!org.tukaani.*,!com.github.luben.*,!org.objectweb.*,!sun.*,!aQute.*,!org.osgi.framework,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>de.siegmar</groupId><artifactId>fastcsv</artifactId><version>${fastcsv.version}</version></dependency>
    <dependency><groupId>com.fasterxml.woodstox</groupId><artifactId>woodstox-core</artifactId><version>${woodstox.version}</version></dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version>
    </dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-test-kit</artifactId></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <!-- Woodstox's annotations would offer it to the whole container, and demand a service loader extender. -->
            <_bundleannotations>io.h2h.*</_bundleannotations>
            <_metainf-services>none</_metainf-services>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
