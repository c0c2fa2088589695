package io.h2h.web;

import com.google.common.base.Splitter;
import io.h2h.host.operator.Role;
import io.h2h.host.operator.Role.Right;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Every page and action, with the right that it needs. A page needs {@link Right#VIEW}, as logging in does. */
final class Routes {

    /** In {@code path}, a {@code *} stands for an id. An action's path is that of its page and one more word. */
    record Route(boolean post, String path, Right right, Function<Visit, Reply> handler) {}

    private final List<Route> routes = new ArrayList<>();

    Routes(Services services, InstantSource clock) {
        page("/", new TodayPage(services, clock)::show);

        FilePages files = new FilePages(services, clock);
        page("/search", files::search);
        page("/files", files::list);
        page("/files/*", files::file);
        action("/files/*/retry", Right.OPERATE, files::retry);
        action("/files/*/redeliver", Right.OPERATE, files::redeliver);
        action("/files/*/cancel", Right.OPERATE, visit -> files.cancel(visit, "/files/"));
        page("/payments/*", files::payment);
        action("/payments/*/cancel", Right.OPERATE, visit -> files.cancel(visit, "/payments/"));

        ReviewPages review = new ReviewPages(services);
        page("/review", review::queue);
        action("/review/propose", Right.OPERATE, review::propose);
        page("/proposals/*", review::proposal);
        action("/proposals/*/approve", Right.APPROVE, review::approve);
        action("/proposals/*/decline", Right.DECLINE, review::decline);

        ConfigPages config = new ConfigPages(services);
        page("/configuration", config::list);
        routes.add(new Route(false, "/configuration/edit", Right.OPERATE, config::edit));
        action("/configuration/edit", Right.OPERATE, config::save);
        page("/drafts/*", config::draft);
        action("/drafts/*/publish", Right.APPROVE, config::publish);
        action("/drafts/*/decline", Right.DECLINE, config::decline);
        page("/changes/*", config::change);
        action("/changes/*/roll-back", Right.OPERATE, config::rollBack);

        PartnerPages partners = new PartnerPages(services, clock);
        page("/partners", partners::list);
        page("/partners/*", partners::partner);
        action("/partners/*/pause", Right.OPERATE, partners::pause);
        action("/partners/*/resume", Right.OPERATE, partners::resume);

        PluginPages plugins = new PluginPages(services, clock);
        page("/plugins", plugins::list);
        action("/plugins/rehearse", Right.OPERATE, plugins::rehearse);
        page("/rehearsals/*", plugins::rehearsal);
    }

    List<Route> all() {
        return routes;
    }

    Reply follow(Exchange exchange, User user) {
        List<String> words = Splitter.on('/').splitToList(exchange.path());
        String id = words.size() > 2 ? words.get(2) : "";
        for (Route route : routes) {
            if (route.post() == exchange.isPost()
                    && route.path().replace("*", id).equals(exchange.path())) {
                if (!user.may(route.right())) {
                    throw new Refusal(403, "Not allowed", "This needs the role " + rolesWith(route.right()) + ".");
                }
                return route.handler().apply(new Visit(exchange, user, id));
            }
        }
        throw Refusal.notFound("such page");
    }

    private static String rolesWith(Right right) {
        return Arrays.stream(Role.values())
                .filter(role -> role.rights().contains(right))
                .map(Role::realmName)
                .collect(Collectors.joining(" or "));
    }

    private void page(String path, Function<Visit, Reply> handler) {
        routes.add(new Route(false, path, Right.VIEW, handler));
    }

    private void action(String path, Right right, Function<Visit, Reply> handler) {
        routes.add(new Route(true, path, right, handler));
    }
}
