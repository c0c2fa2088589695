package io.h2h.guard;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import javax.security.auth.Subject;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.apache.karaf.shell.api.console.Terminal;

/** The server makes a session first and runs it as the user later, so each call decides anew. */
record GuardedSessions(SessionFactory own) implements SessionFactory {
    @Override
    public Registry getRegistry() {
        return own.getRegistry();
    }

    @Override
    public Session create(
            InputStream in, PrintStream out, PrintStream err, Terminal terminal, String encoding, Runnable onClose) {
        return guarded(own.create(in, out, err, terminal, encoding, onClose), onClose);
    }

    @Override
    public Session create(InputStream in, PrintStream out, PrintStream err) {
        return guarded(own.create(in, out, err), () -> {});
    }

    @Override
    public Session create(InputStream in, PrintStream out, PrintStream err, Session parent) {
        return guarded(own.create(in, out, err, parent), () -> {});
    }

    private static Session guarded(Session session, Runnable onClose) {
        ConfinedShell confined = new ConfinedShell(session);
        return (Session) Proxy.newProxyInstance(
                GuardedSessions.class.getClassLoader(), new Class<?>[] {Session.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("execute") && !isAdmin()) {
                        return confined.execute(arguments[0].toString());
                    }
                    if (method.getName().equals("run") && !isAdmin()) {
                        confined.converse(onClose);
                        return null;
                    }
                    try {
                        return method.invoke(session, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    @SuppressWarnings("removal") // Java 17 has no other way to the subject.
    private static boolean isAdmin() {
        Subject user = Subject.getSubject(java.security.AccessController.getContext());
        return user != null
                && user.getPrincipals(RolePrincipal.class).stream()
                        .anyMatch(role -> role.getName().equals("admin"));
    }
}
