<?xml version="1.0" encoding="UTF-8"?>
<!-- Start levels make a node stop capabilities first, then the host, then the database pool. -->
<features name="h2h-${project.version}" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
  <repository>mvn:org.ops4j.pax.jdbc/pax-jdbc-features/1.5.7/xml/features</repository>

  <feature name="h2h-store" version="${project.version}" description="PostgreSQL, the payment store and the configuration">
    <feature>scr</feature>
    <feature>pax-jdbc-config</feature>
    <feature>pax-jdbc-pool-hikaricp</feature>
    <bundle start-level="70">mvn:org.postgresql/postgresql/${postgresql.version}</bundle>
    <bundle start-level="70">mvn:com.google.guava/guava/${guava.version}</bundle>
    <bundle start-level="70">mvn:com.google.guava/failureaccess/1.0.3</bundle>
    <bundle start-level="70">mvn:com.fasterxml.jackson.core/jackson-annotations/2.23</bundle>
    <bundle start-level="70">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="70">mvn:com.fasterxml.jackson.core/jackson-databind/${jackson.version}</bundle>
    <bundle start-level="70">mvn:io.h2h/h2h-camel-runtime/${project.version}</bundle>
    <bundle start-level="70">mvn:io.h2h/h2h-api/${project.version}</bundle>
    <bundle start-level="70">mvn:io.h2h/h2h-host-api/${project.version}</bundle>
    <bundle start-level="82">mvn:io.h2h/h2h-store/${project.version}</bundle>
    <bundle start-level="82">mvn:io.h2h/h2h-config/${project.version}</bundle>
  </feature>

  <feature name="h2h-camel-core" version="${project.version}" description="The CamelContext and the host that runs steps">
    <feature>aries-blueprint</feature>
    <feature>h2h-store</feature>
    <bundle start-level="84">mvn:io.h2h/h2h-camel-core/${project.version}</bundle>
  </feature>

  <feature name="h2h-security" version="${project.version}" description="OpenPGP">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-security/${project.version}</bundle>
  </feature>

  <feature name="h2h-transform" version="${project.version}" description="pain.001, CSV, xlsx, JSON and fixed-width readers">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-transform/${project.version}</bundle>
  </feature>

  <feature name="h2h-validation" version="${project.version}" description="File and payment checks">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-validation/${project.version}</bundle>
  </feature>

  <feature name="h2h-finacle-wrapper" version="${project.version}" description="Core banking over FIXML">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-finacle-wrapper/${project.version}</bundle>
  </feature>

  <feature name="h2h-ack-nack" version="${project.version}" description="Status reports">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-ack-nack/${project.version}</bundle>
  </feature>

  <feature name="h2h-file-adapter" version="${project.version}" description="Polled SFTP and directory channels">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-file-adapter/${project.version}</bundle>
  </feature>

  <feature name="h2h-mailbox" version="${project.version}" description="The bank's own SFTP server">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-mailbox/${project.version}</bundle>
  </feature>

  <feature name="h2h-shell" version="${project.version}" description="Console commands">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-shell/${project.version}</bundle>
  </feature>

  <feature name="h2h-camel-blueprint" version="${project.version}" description="Camel routes in Blueprint XML">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-camel-blueprint/${project.version}</bundle>
  </feature>

  <feature name="h2h-review" version="${project.version}" description="Doubts, holds, dead letters and pauses, for operators">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-review/${project.version}</bundle>
  </feature>

  <feature name="h2h-camunda" version="${project.version}" description="Review cases decided in a Camunda 7 engine">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-camunda/${project.version}</bundle>
  </feature>

  <feature name="h2h-console-guard" version="${project.version}" description="Confines SSH users who are not admins to the gateway's commands">
    <feature>shell</feature>
    <feature>jaas</feature>
    <!-- Before the SSH server, at 30. -->
    <bundle start-level="29">mvn:io.h2h/h2h-console-guard/${project.version}</bundle>
  </feature>

  <feature name="h2h-reconcile" version="${project.version}" description="Clearing's settlements and returns, and month end">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-reconcile/${project.version}</bundle>
  </feature>

  <feature name="h2h-calendar" version="${project.version}" description="Cut-off times and banking days">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-calendar/${project.version}</bundle>
  </feature>

  <feature name="h2h-limits" version="${project.version}" description="Limits per payment, file and day, and account inquiry">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-limits/${project.version}</bundle>
  </feature>

  <feature name="h2h-audit" version="${project.version}" description="The audit chain, evidence and retention">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-audit/${project.version}</bundle>
  </feature>

  <feature name="h2h-events" version="${project.version}" description="Relays the outbox to event channels">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-events/${project.version}</bundle>
  </feature>

  <feature name="h2h-events-kafka" version="${project.version}" description="Events to Kafka">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-events-kafka/${project.version}</bundle>
  </feature>

  <feature name="h2h-events-rabbitmq" version="${project.version}" description="Events to RabbitMQ">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-events-rabbitmq/${project.version}</bundle>
  </feature>

  <feature name="h2h-format-mt101" version="${project.version}" description="The SWIFT MT101 reader">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-format-mt101/${project.version}</bundle>
  </feature>

  <feature name="h2h-format-nacha" version="${project.version}" description="The NACHA reader">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-format-nacha/${project.version}</bundle>
  </feature>

  <feature name="h2h-mapping" version="${project.version}" description="JOLT, JSONata and XSLT engines">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-mapping/${project.version}</bundle>
  </feature>

  <feature name="h2h-vault" version="${project.version}" description="Secrets from Vault">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-vault/${project.version}</bundle>
  </feature>

  <feature name="h2h-jetty" version="${project.version}" description="Jetty, for the bundles that serve HTTP">
    <bundle start-level="70">mvn:org.eclipse.jetty/jetty-util/${jetty.version}</bundle>
    <bundle start-level="70">mvn:org.eclipse.jetty/jetty-io/${jetty.version}</bundle>
    <bundle start-level="70">mvn:org.eclipse.jetty/jetty-http/${jetty.version}</bundle>
    <bundle start-level="70">mvn:org.eclipse.jetty/jetty-server/${jetty.version}</bundle>
  </feature>

  <feature name="h2h-http" version="${project.version}" description="The HTTP listener, and who may call it">
    <feature>h2h-camel-core</feature>
    <feature>h2h-jetty</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-http/${project.version}</bundle>
  </feature>

  <feature name="h2h-rest" version="${project.version}" description="The REST API for partners">
    <feature>h2h-camel-core</feature>
    <feature>h2h-jetty</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-rest/${project.version}</bundle>
  </feature>

  <feature name="h2h-search" version="${project.version}" description="Search, and the day at a glance">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-search/${project.version}</bundle>
  </feature>

  <feature name="h2h-web-console" version="${project.version}" description="The operators' web console">
    <feature>h2h-camel-core</feature>
    <feature>h2h-jetty</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-web-console/${project.version}</bundle>
  </feature>

  <feature name="h2h-monitoring" version="${project.version}" description="Prometheus metrics and health checks">
    <feature>h2h-camel-core</feature>
    <feature>h2h-jetty</feature>
    <!-- Below the listener, so that it can say that the node is starting or stopping. -->
    <bundle start-level="85">mvn:io.h2h/h2h-monitoring/${project.version}</bundle>
  </feature>

  <feature name="h2h-doctor" version="${project.version}" description="Checks whether a node is fit for production">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-doctor/${project.version}</bundle>
  </feature>

  <feature name="h2h-soap" version="${project.version}" description="The SOAP API for partners">
    <feature>h2h-camel-core</feature>
    <feature>h2h-jetty</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-soap/${project.version}</bundle>
  </feature>

  <feature name="h2h-websocket" version="${project.version}" description="Status events over WebSocket">
    <feature>h2h-camel-core</feature>
    <feature>h2h-jetty</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-websocket/${project.version}</bundle>
  </feature>

  <feature name="h2h-kafka-ingress" version="${project.version}" description="Files and payments from Kafka">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-kafka-ingress/${project.version}</bundle>
  </feature>

  <feature name="h2h-flows" version="${project.version}" description="Camel routes as profile steps">
    <feature>h2h-camel-core</feature>
    <bundle start-level="86">mvn:io.h2h/h2h-flows/${project.version}</bundle>
  </feature>

  <!-- For another Karaf. The distribution boots each capability by itself, so that each can be replaced. -->
  <feature name="h2h" version="${project.version}" description="The usual set">
    <feature>h2h-security</feature>
    <feature>h2h-transform</feature>
    <feature>h2h-validation</feature>
    <feature>h2h-finacle-wrapper</feature>
    <feature>h2h-ack-nack</feature>
    <feature>h2h-file-adapter</feature>
    <feature>h2h-mailbox</feature>
    <feature>h2h-reconcile</feature>
    <feature>h2h-review</feature>
    <feature>h2h-calendar</feature>
    <feature>h2h-limits</feature>
    <feature>h2h-audit</feature>
    <feature>h2h-events</feature>
    <feature>h2h-events-kafka</feature>
    <feature>h2h-events-rabbitmq</feature>
    <feature>h2h-format-mt101</feature>
    <feature>h2h-format-nacha</feature>
    <feature>h2h-mapping</feature>
    <feature>h2h-vault</feature>
    <feature>h2h-http</feature>
    <feature>h2h-rest</feature>
    <feature>h2h-monitoring</feature>
    <feature>h2h-doctor</feature>
    <feature>h2h-soap</feature>
    <feature>h2h-websocket</feature>
    <feature>h2h-search</feature>
    <feature>h2h-web-console</feature>
    <feature>h2h-kafka-ingress</feature>
    <feature>h2h-flows</feature>
    <feature>h2h-shell</feature>
    <feature>h2h-console-guard</feature>
    <feature>h2h-camel-blueprint</feature>
  </feature>
</features>
