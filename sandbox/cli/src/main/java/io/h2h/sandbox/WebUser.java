package io.h2h.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Somebody who is logged in to a node's web console, with no browser. */
public final class WebUser {

    private static final Pattern TOKEN = Pattern.compile("name=\"token\" value=\"(\\w+)\"");
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final String address;
    private String token = "";

    public WebUser(Sandbox sandbox, String user) throws IOException {
        address = addressOf(sandbox);
        get("login");
        post("login", Map.of("user", user, "password", sandbox.passwordOf(user)));
    }

    public static String addressOf(Sandbox sandbox) throws IOException {
        return sandbox.runningNode().ports().httpUrl() + "/console/";
    }

    public String get(String path) throws IOException {
        return send(HttpRequest.newBuilder(URI.create(address + path)));
    }

    /** Returns the page that the form leads to; a refusal is thrown. */
    public String post(String path, Map<String, String> fields) throws IOException {
        StringBuilder form = new StringBuilder("token=" + token);
        fields.forEach(
                (name, value) -> form.append('&').append(name).append('=').append(URLEncoder.encode(value, UTF_8)));
        return send(HttpRequest.newBuilder(URI.create(address + path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form.toString())));
    }

    private String send(HttpRequest.Builder request) throws IOException {
        HttpResponse<String> answer = client.sendAsync(
                        request.timeout(LIMIT).build(), HttpResponse.BodyHandlers.ofString())
                .join();
        String page = answer.body();
        if (answer.statusCode() != 200 || page.contains("role=\"alert\"")) {
            throw new IOException(answer.uri() + " answered " + answer.statusCode() + ": "
                    + page.lines()
                            .filter(line -> line.matches(".*id=\"(notice|problem)\".*"))
                            .findFirst()
                            .orElse("")
                            .replaceAll("<.*?>", ""));
        }
        Matcher found = TOKEN.matcher(page);
        token = found.find() ? found.group(1) : token;
        return page;
    }
}
