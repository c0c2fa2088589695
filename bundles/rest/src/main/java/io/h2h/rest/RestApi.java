package io.h2h.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.Problem;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpPaths;
import io.h2h.host.http.HttpRefusal;
import io.h2h.host.partner.CancellationDesk;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.Uploads;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.URIUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The partners' REST API. */
@Component(service = Request.Handler.class, property = HttpPaths.PATH + "=" + RestApi.ROOT)
public final class RestApi implements Request.Handler {
    static final String ROOT = "/api/v1";
    private static final Set<String> PAGED = Set.of("after", "limit");

    private final List<Operation> operations;

    @Activate
    public RestApi(
            @Reference Uploads uploads,
            @Reference SinglePayments payments,
            @Reference PartnerDesk desk,
            @Reference CancellationDesk cancellationDesk) {
        Submissions submissions = new Submissions(uploads, payments, desk);
        Inquiries inquiries = new Inquiries(desk);
        Cancellations cancellations = new Cancellations(cancellationDesk);
        operations = List.of(
                new Operation("POST", "/payments", Set.of(), submissions::pay),
                new Operation("POST", "/files", Set.of("name"), submissions::upload),
                new Operation("POST", "/dry-runs", Set.of("name"), submissions::dryRun),
                new Operation("POST", "/payments/{id}/cancel", Set.of(), cancellations::payment),
                new Operation("POST", "/files/{id}/cancel", Set.of(), cancellations::file),
                new Operation("GET", "/files", PAGED, inquiries::files),
                new Operation("GET", "/files/{id}", Set.of(), inquiries::file),
                new Operation("GET", "/files/{id}/payments", PAGED, inquiries::payments),
                new Operation("GET", "/files/{id}/reports", PAGED, inquiries::reports),
                new Operation("GET", "/payments/{id}", Set.of(), inquiries::payment),
                new Operation("GET", "/reports/{id}", Set.of(), inquiries::report),
                new Operation("GET", "/accounts/{id}", Set.of(), inquiries::account));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        String path = Request.getPathInContext(request).substring(ROOT.length());
        Set<String> methods = new TreeSet<>();
        for (Operation operation : operations) {
            String id = operation.idIn(path);
            if (id != null && operation.method().equals(request.getMethod())) {
                Caller caller = (Caller) request.getAttribute(Caller.ATTRIBUTE);
                operation
                        .action()
                        .accept(new Call(
                                request,
                                response,
                                callback,
                                caller,
                                URIUtil.decodePath(id),
                                query(request, operation)));
                return true;
            } else if (id != null) {
                methods.add(operation.method());
            }
        }
        if (methods.isEmpty()) {
            return false;
        }
        throw wrongMethod(response, String.join(", ", methods));
    }

    static HttpRefusal wrongMethod(Response response, String allowed) {
        response.getHeaders().put(HttpHeader.ALLOW, allowed);
        return new HttpRefusal(HttpStatus.METHOD_NOT_ALLOWED_405, "This path takes " + allowed + ".");
    }

    /** Strict, since a parameter that was ignored, such as dryRun, could move money. */
    private static Fields query(Request request, Operation operation) {
        Fields query;
        try {
            query = Request.extractQueryParameters(request, UTF_8);
        } catch (RuntimeException e) {
            throw Call.badRequest("The query must be UTF-8, percent-encoded.");
        }
        for (Fields.Field field : query) {
            if (!operation.parameters().contains(field.getName())) {
                throw Call.badRequest(
                        "There is no parameter " + Problem.quote(field.getName()) + " here; this operation takes "
                                + (operation.parameters().isEmpty()
                                        ? "none"
                                        : String.join(", ", new TreeSet<>(operation.parameters())))
                                + ".");
            }
            if (field.getValues().size() > 1) {
                throw Call.badRequest("Give " + field.getName() + " once.");
            }
        }
        return query;
    }
}
