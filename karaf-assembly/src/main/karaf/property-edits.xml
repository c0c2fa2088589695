<?xml version="1.0" encoding="UTF-8"?>
<property-edits xmlns="http://karaf.apache.org/tools/property-edits/1.0.0">
  <edits>
    <!-- Installing one feature must restart no other. -->
    <edit><file>org.apache.karaf.features.cfg</file><operation>put</operation><key>autoRefresh</key><value>false</value></edit>
    <!-- The host publishes its services once the database answers, which no manifest can promise a plugin. -->
    <edit><file>org.apache.karaf.features.cfg</file><operation>put</operation><key>serviceRequirements</key><value>disable</value></edit>
    <!-- FileInstall would rewrite each file it loads, and whoever reads it in that moment finds no settings at all. -->
    <edit><file>custom.properties</file><operation>put</operation><key>felix.fileinstall.enableConfigSave</key><value>false</value></edit>
    <edit><file>org.apache.karaf.shell.cfg</file><operation>put</operation><key>sshHost</key><value>127.0.0.1</value></edit>
    <edit><file>org.apache.karaf.shell.cfg</file><operation>put</operation><key>sftpEnabled</key><value>false</value></edit>
    <!-- Bundles come from system/ and deploy/, never from the network. -->
    <edit><file>org.ops4j.pax.url.mvn.cfg</file><operation>put</operation><key>org.ops4j.pax.url.mvn.offline</key><value>true</value></edit>
    <edit><file>org.ops4j.pax.url.mvn.cfg</file><operation>put</operation><key>org.ops4j.pax.url.mvn.localRepository</key><value>${karaf.data}/repository</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.pattern</key><value>%d{ISO8601} | %-5p | %-16t | %-24c{1} | %X{X-Correlation-Id} | %encode{%.-4000m}{CRLF}%n</value></edit>
    <!-- The same entries as karaf.log, each as one line of JSON. -->
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.rootLogger.appenderRef.Json.ref</key><value>Json</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.type</key><value>RollingRandomAccessFile</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.name</key><value>Json</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.fileName</key><value>${karaf.log}/h2h.json</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.filePattern</key><value>${karaf.log}/h2h.json.%i</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.policies.type</key><value>Policies</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.policies.size.type</key><value>SizeBasedTriggeringPolicy</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.policies.size.size</key><value>32MB</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.layout.type</key><value>JsonTemplateLayout</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.appender.json.layout.eventTemplate</key><value>{"time":{"$resolver":"timestamp","pattern":{"format":"yyyy-MM-dd'T'HH:mm:ss.SSSXXX","timeZone":"UTC"}},"level":{"$resolver":"level","field":"name"},"correlationId":{"$resolver":"mdc","key":"X-Correlation-Id"},"logger":{"$resolver":"logger","field":"name"},"thread":{"$resolver":"thread","field":"name"},"message":{"$resolver":"message","stringified":true},"exception":{"$resolver":"exception","field":"stackTrace","stackTrace":{"stringified":true}}}</value></edit>
    <!-- The brokers' clients log each attempt to connect; the relay logs an outage once. -->
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.rabbitmq.name</key><value>com.rabbitmq</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.rabbitmq.level</key><value>OFF</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.kafka.name</key><value>org.apache.kafka</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.kafka.level</key><value>OFF</value></edit>
    <!-- Each flow has a context of its own, whose start Camel would announce. -->
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.camelContext.name</key><value>org.apache.camel.impl.engine.AbstractCamelContext</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.camelContext.level</key><value>INFO</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.camelContext.filter.flows.type</key><value>RegexFilter</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.camelContext.filter.flows.regex</key><value>.*[(]flow-.*[)] is starting</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.camelContext.filter.flows.onMatch</key><value>DENY</value></edit>
    <edit><file>org.ops4j.pax.logging.cfg</file><operation>put</operation><key>log4j2.logger.camelContext.filter.flows.onMismatch</key><value>NEUTRAL</value></edit>
  </edits>
</property-edits>
