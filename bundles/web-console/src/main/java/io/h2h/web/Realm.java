package io.h2h.web;

import java.security.Principal;
import java.util.List;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.slf4j.LoggerFactory;

/** Checks a name and a password. */
@FunctionalInterface
interface Realm {

    Optional<User> logIn(String name, String password);

    /** The JAAS realm that Karaf's console uses too. */
    static Optional<User> karaf(String name, String password) {
        Subject subject = new Subject();
        try {
            new LoginContext("karaf", subject, callbacks -> answer(callbacks, name, password)).login();
        } catch (LoginException e) {
            LoggerFactory.getLogger(Realm.class).debug("The realm refused a login", e);
            return Optional.empty();
        }
        return names(subject, "UserPrincipal").stream()
                .findFirst()
                .map(known -> new User(known, names(subject, "RolePrincipal")));
    }

    private static void answer(Callback[] callbacks, String name, String password) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback asked) {
                asked.setName(name);
            } else if (callback instanceof PasswordCallback asked) {
                asked.setPassword(password.toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    private static List<String> names(Subject subject, String kind) {
        return subject.getPrincipals().stream()
                .filter(principal ->
                        principal.getClass().getName().equals("org.apache.karaf.jaas.boot.principal." + kind))
                .map(Principal::getName)
                .toList();
    }
}
