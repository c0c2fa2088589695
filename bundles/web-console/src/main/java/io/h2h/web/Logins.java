package io.h2h.web;

import io.h2h.api.Problem;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.Role;
import java.time.InstantSource;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logging in and out. */
final class Logins {

    static final String PATH = "/login";

    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
    private static final String SESSION_COOKIE = "session";
    private static final String FORM_COOKIE = "login";
    private static final int MAX_FORM_BYTES = 4096;
    private static final int MAX_NAME_CHARS = 200;
    private static final int ATTEMPTS_PER_NAME = 5;
    private static final int ATTEMPTS_PER_ADDRESS = 50;

    private final Realm realm;
    private final Sessions sessions;
    private final Lockout names;
    private final Lockout addresses;

    Logins(Realm realm, InstantSource clock) {
        this.realm = realm;
        sessions = new Sessions(clock);
        names = new Lockout(ATTEMPTS_PER_NAME, clock);
        addresses = new Lockout(ATTEMPTS_PER_ADDRESS, clock);
    }

    Optional<Sessions.Session> sessionOf(Exchange exchange) {
        return sessions.resume(exchange.cookie(SESSION_COOKIE), !exchange.isRefresh());
    }

    /** For a visitor with no session. */
    Reply ask(Exchange exchange) {
        boolean expired = !exchange.cookie(SESSION_COOKIE).isEmpty();
        return new Reply.Redirect(
                Links.to(
                        PATH,
                        "next",
                        exchange.isPost() ? null : exchange.pathAndQuery(),
                        "expired",
                        expired ? 1 : null),
                null);
    }

    Reply logIn(Exchange exchange) {
        exchange.readFields(MAX_FORM_BYTES);
        String token = exchange.cookie(FORM_COOKIE);
        if (exchange.isPost()) {
            exchange.requireOwnForm(token);
        } else if (token.isEmpty()) {
            token = sessions.newToken();
            exchange.setCookie(FORM_COOKIE, token);
        }
        String next = Links.ownOrHome(exchange.field("next"));
        String name = exchange.field("user").strip();
        Reply.View form = new Reply.View("login", "", "Log in")
                .with("token", token)
                .with("next", next)
                .with("name", name)
                .with("expired", !exchange.field("expired").isEmpty());
        if (!exchange.isPost()) {
            return form;
        }
        try {
            User user = admit(name, exchange.field("password"), exchange.address());
            sessionOf(exchange).ifPresent(sessions::end);
            exchange.setCookie(SESSION_COOKIE, sessions.start(user).id);
            return new Reply.Redirect(next, null);
        } catch (Refusal e) {
            return form.refused(e.status, String.valueOf(e.getMessage()));
        }
    }

    Reply logOut(Exchange exchange, Sessions.Session session) {
        sessions.end(session);
        exchange.setCookie(SESSION_COOKIE, "");
        return new Reply.Redirect(Links.to(PATH), null);
    }

    private User admit(String name, String password, String address) {
        // A directory may take an empty password as an anonymous login that succeeded.
        if (name.isEmpty() || name.length() > MAX_NAME_CHARS || password.isEmpty()) {
            throw new Refusal(400, "", "Give your user name and your password.");
        }
        String person = FourEyes.folded(name);
        addresses.attempt(address).or(() -> names.attempt(person)).ifPresent(wait -> {
            throw new Refusal(429, "", "Too many failed attempts. Try again in " + Wording.span(wait) + ".");
        });
        User user = realm.logIn(name, password).orElseThrow(() -> {
            // Not the name, which may be a password in the wrong field.
            LOG.warn("A login to the web console from {} failed", address);
            return new Refusal(403, "", "The user name or the password is wrong.");
        });
        names.forget(person);
        addresses.excuse(address);
        if (!user.may(Role.Right.VIEW)) {
            throw new Refusal(403, "", "You have none of the roles viewer, operator, approver and admin.");
        }
        LOG.info("{} logged in to the web console from {}", Problem.quote(user.name()), address);
        return user;
    }
}
