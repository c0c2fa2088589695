package io.h2h.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.FormFields;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Fields;

/** What a browser has sent, and the cookies that it is given. */
final class Exchange {

    private static final int MAX_FIELDS = 20;

    private final Request request;
    private final Response response;
    private Fields fields = Fields.EMPTY;

    Exchange(Request request, Response response) {
        this.request = request;
        this.response = response;
    }

    /** Below {@link Links#ROOT}. */
    String path() {
        return Request.getPathInContext(request).substring(Links.ROOT.length());
    }

    String pathAndQuery() {
        return request.getHttpURI().getPathQuery();
    }

    boolean isPost() {
        return request.getMethod().equals("POST");
    }

    boolean isRefresh() {
        return request.getHeaders().contains("X-Refresh");
    }

    String address() {
        return Request.getRemoteAddr(request);
    }

    /** A posted form, or else the query. */
    void readFields(int maxBytes) {
        if (!isPost() && !List.of("GET", "HEAD").contains(request.getMethod())) {
            response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD, POST");
            throw new Refusal(405, "Not allowed", "The console takes GET and POST.");
        }
        try {
            fields = isPost()
                    ? FormFields.getFields(request, MAX_FIELDS, maxBytes)
                    : Request.extractQueryParameters(request, UTF_8);
        } catch (RuntimeException e) {
            throw new Refusal(
                    400,
                    "Not understood",
                    "The address or the form is malformed, or longer than " + Wording.number(maxBytes) + " bytes.");
        }
    }

    /** Empty if it is absent. */
    String field(String name) {
        return Objects.requireNonNullElse(fields.getValue(name), "");
    }

    List<String> fields(String name) {
        return fields.getValuesOrEmpty(name);
    }

    /** Refuses a form that another site made, or that lacks the token. */
    void requireOwnForm(String token) {
        String site = request.getHeaders().get("Sec-Fetch-Site");
        boolean foreign = site != null && !site.equals("same-origin") && !site.equals("none");
        if (foreign
                || token.isEmpty()
                || !MessageDigest.isEqual(token.getBytes(UTF_8), field("token").getBytes(UTF_8))) {
            throw new Refusal(
                    403,
                    "Nothing was done",
                    "The form is out of date, or did not come from this console. Open the page again.");
        }
    }

    String cookie(String name) {
        return Request.getCookies(request).stream()
                .filter(cookie -> cookie.getName().equals(cookieName(name)))
                .map(HttpCookie::getValue)
                .findFirst()
                .orElse("");
    }

    /** An empty value removes it. */
    void setCookie(String name, String value) {
        // Behind a proxy that ends TLS, only the form's origin tells what the browser uses.
        boolean secure = request.isSecure()
                || String.valueOf(request.getHeaders().get(HttpHeader.ORIGIN)).startsWith("https:");
        Response.addCookie(
                response,
                HttpCookie.build(cookieName(name), value)
                        .path(Links.ROOT)
                        .httpOnly(true)
                        .secure(secure)
                        .sameSite(HttpCookie.SameSite.STRICT)
                        .maxAge(value.isEmpty() ? 0 : -1)
                        .build());
    }

    /** Browsers share cookies among a host's ports, and so among the nodes on one machine. */
    private String cookieName(String name) {
        return "h2h-" + name + "-" + Request.getLocalPort(request);
    }
}
