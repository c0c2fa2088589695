package io.h2h.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.Accounts;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What every request goes through: the browser's protections, the session, the form's token, and failures as pages. */
final class WebConsole implements Request.Handler {

    private static final Logger LOG = LoggerFactory.getLogger(WebConsole.class);
    private static final int MAX_FORM_BYTES = 4_000_000;
    private static final String POLICY =
            "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Map<String, String> ASSETS =
            Map.of("/console.css", "text/css", "/console.js", "text/javascript", "/icon.svg", "image/svg+xml");

    private final Templates templates;
    private final Logins logins;
    private final Routes routes;

    WebConsole(Services services, Realm realm, InstantSource clock) {
        templates = new Templates(services, clock);
        logins = new Logins(realm, clock);
        routes = new Routes(services, clock);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        HttpFields.Mutable headers = response.getHeaders();
        headers.put("Content-Security-Policy", POLICY)
                .put("X-Content-Type-Options", "nosniff")
                .put("Referrer-Policy", "same-origin")
                .put(HttpHeader.CACHE_CONTROL, "no-store");
        Exchange exchange = new Exchange(request, response);
        String assetType = ASSETS.get(exchange.path());
        if (assetType != null) {
            headers.put(HttpHeader.CACHE_CONTROL, "max-age=300");
            write(response, assetType, Templates.resource(exchange.path().substring(1)), callback);
            return true;
        }
        Sessions.Session session = exchange.path().equals(Logins.PATH)
                ? null
                : logins.sessionOf(exchange).orElse(null);
        Reply reply = answer(exchange, session);
        if (reply instanceof Reply.View view) {
            Sessions.Notice notice = session == null || exchange.isRefresh() ? null : session.notice.getAndSet(null);
            view.values().putIfAbsent("notice", notice);
            response.setStatus(view.status());
            write(response, "text/html", templates.render(view, session), callback);
        } else if (reply instanceof Reply.Redirect redirect) {
            if (session != null) {
                session.notice.set(redirect.notice());
            }
            response.setStatus(303);
            headers.put(HttpHeader.LOCATION, redirect.location());
            callback.succeeded();
        }
        return true;
    }

    private Reply answer(Exchange exchange, Sessions.@Nullable Session session) {
        try {
            return route(exchange, session);
        } catch (Refusal e) {
            return problem(e.status, e.title, String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException e) {
            return refused(exchange, 400, "That cannot be shown", String.valueOf(e.getMessage()));
        } catch (GatewayException e) {
            return refused(
                    exchange,
                    503,
                    "Not available",
                    e.problem().code() + " " + e.problem().sentence());
        } catch (RuntimeException e) {
            LOG.error("The web console failed at {}", Accounts.maskAll(Problem.quote(exchange.path())), e);
            return problem(500, "Something went wrong", "The node's log has the cause.");
        }
    }

    private Reply route(Exchange exchange, Sessions.@Nullable Session session) {
        if (exchange.path().isEmpty()) {
            return new Reply.Redirect(Links.to("/"), null);
        }
        if (exchange.path().equals(Logins.PATH)) {
            return logins.logIn(exchange);
        }
        if (session == null) {
            return logins.ask(exchange);
        }
        exchange.readFields(MAX_FORM_BYTES);
        if (exchange.isPost()) {
            exchange.requireOwnForm(session.formToken);
        }
        return exchange.isPost() && exchange.path().equals("/logout")
                ? logins.logOut(exchange, session)
                : routes.follow(exchange, session.user);
    }

    /** An action that is refused leads back to its page. */
    private static Reply refused(Exchange exchange, int status, String title, String sentence) {
        if (!exchange.isPost()) {
            return problem(status, title, sentence);
        }
        String page = exchange.path().substring(0, exchange.path().lastIndexOf('/'));
        return new Reply.Redirect(Links.ownOrHome(Links.to(page)), new Sessions.Notice(sentence, true));
    }

    private static Reply problem(int status, String title, String sentence) {
        return new Reply.View(status, "problem", "", title, new HashMap<>()).with("sentence", sentence);
    }

    private static void write(Response response, String type, String text, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, type + ";charset=utf-8");
        response.write(true, ByteBuffer.wrap(text.getBytes(UTF_8)), callback);
    }
}
