package io.h2h.finacle;

import static io.h2h.finacle.XmlText.field;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Secrets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The header of every request. What does not change between requests is written once. */
final class RequestHeader {
    static final List<String> KEYS = List.of(
            "user",
            "password",
            "certToken",
            "clockZone",
            "header.ServiceRequestVersion",
            "header.ChannelId",
            "header.LanguageId",
            "header.BankId",
            "header.TimeZone",
            "header.EntityId",
            "header.EntityType",
            "header.ArmCorrelationId",
            "header.RealUser");

    private static final Map<String, String> DEFAULTS = Map.of("ServiceRequestVersion", "10.2", "ChannelId", "COR");

    private final List<String> secrets = new ArrayList<>();
    private final String serviceField;
    private final DateTimeFormatter time;
    private final String beforeTime;
    private final String afterTime;

    RequestHeader(Settings settings, Dialect dialect) {
        serviceField = dialect.serviceField();
        time = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS").withZone(zone(settings));
        beforeTime = fields(settings, "ServiceRequestVersion", "ChannelId", "LanguageId")
                + "</MessageKey><RequestMessageInfo>"
                + fields(settings, "BankId", "TimeZone", "EntityId", "EntityType", "ArmCorrelationId");
        StringBuilder security = new StringBuilder("</RequestMessageInfo><Security><Token><PasswordToken>");
        field(security, "UserId", settings.text("user", ""));
        field(security, "Password", secret(settings, "password")).append("</PasswordToken></Token>");
        field(security, "FICertToken", secret(settings, "certToken")).append("<RealUserLoginSessionId/>");
        afterTime = security + fields(settings, "RealUser") + "<RealUserPwd/><SSOTransferToken/></Security>";
    }

    void write(StringBuilder xml, String requestUuid, String service, Instant now) {
        xml.append("<Header><RequestHeader><MessageKey>");
        field(xml, "RequestUUID", requestUuid);
        field(xml, serviceField, service).append(beforeTime);
        field(xml, "MessageDateTime", time.format(now)).append(afterTime).append("</RequestHeader></Header>");
    }

    /** A core's complaint may quote the request. */
    String withoutSecrets(String text) {
        String safe = text;
        for (String secret : secrets) {
            safe = safe.replace(secret, "****");
        }
        return safe;
    }

    private String secret(Settings settings, String key) {
        if (!settings.has(key)) {
            return "";
        }
        String secret = Secrets.text(Secrets.reference(settings, key));
        if (secret.isEmpty() || !XmlText.arrivesUnchanged(secret)) {
            throw new InvalidSetting(key, "must refer to one line of text");
        }
        secrets.add(XmlText.escape(new StringBuilder(), secret).toString());
        secrets.add(secret);
        return secret;
    }

    private static String fields(Settings settings, String... names) {
        StringBuilder xml = new StringBuilder();
        for (String name : names) {
            field(xml, name, settings.text("header." + name, DEFAULTS.getOrDefault(name, "")));
        }
        return xml.toString();
    }

    private static ZoneId zone(Settings settings) {
        try {
            return ZoneId.of(settings.text("clockZone", ZoneId.systemDefault().getId()));
        } catch (DateTimeException e) {
            throw new InvalidSetting("clockZone", "must be a time zone such as Africa/Lagos: " + e.getMessage());
        }
    }
}
