package io.h2h.camunda;

import javax.sql.DataSource;
import org.h2.jdbcx.JdbcConnectionPool;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** A real engine with its REST API, on a free loopback port. */
@EnableAutoConfiguration
class Operaton {
    static ConfigurableApplicationContext start() {
        return SpringApplication.run(
                Operaton.class,
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.main.banner-mode=off",
                "--spring.flyway.enabled=false",
                "--operaton.bpm.history-level=audit",
                "--operaton.bpm.auto-deployment-enabled=false",
                "--operaton.bpm.job-execution.enabled=false",
                "--operaton.bpm.metrics.enabled=false",
                "--operaton.bpm.generic-properties.properties.dmn-enabled=false",
                "--operaton.bpm.generic-properties.properties.cmmn-enabled=false");
    }

    static String urlOf(ConfigurableApplicationContext engine) {
        return "http://127.0.0.1:" + engine.getEnvironment().getProperty("local.server.port") + "/engine-rest";
    }

    @Bean
    DataSource dataSource() {
        return JdbcConnectionPool.create("jdbc:h2:mem:engine;DB_CLOSE_DELAY=-1", "", "");
    }
}
