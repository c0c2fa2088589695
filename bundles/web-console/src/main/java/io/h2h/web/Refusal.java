package io.h2h.web;

/** Ends a request with a page that says why. */
final class Refusal extends RuntimeException {

    private static final long serialVersionUID = 1;

    final int status;
    final String title;

    Refusal(int status, String title, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
        this.title = title;
    }

    static Refusal notFound(String what) {
        return new Refusal(404, "Not found", "There is no " + what + ".");
    }
}
