package io.h2h.sandbox.swap;

import io.h2h.sandbox.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** How an operator puts a newer version in, and takes it out again. */
public enum Way {
    UPGRADE("h2h:upgrade", "h2h:rollback") {
        @Override
        void up(Node node, Release old, Release newer) throws IOException {
            node.console().output("feature:repo-add", newer.publishTo(node.home()));
            node.console().output("h2h:upgrade", newer.name(), newer.version());
        }

        @Override
        void back(Node node, Release old, Release newer) throws IOException {
            node.console().output("h2h:rollback", newer.name());
        }
    },
    BUNDLE_UPDATE("bundle:update", "bundle:update") {
        @Override
        void up(Node node, Release old, Release newer) throws IOException {
            node.console().output("bundle:update", old.origin(), url(newer.jar()));
        }

        @Override
        void back(Node node, Release old, Release newer) throws IOException {
            node.console().output("bundle:update", newer.origin(), url(old.jar()));
        }
    },
    KAR("kar:install", "kar:uninstall") {
        @Override
        void up(Node node, Release old, Release newer) throws IOException {
            node.console().output("kar:install", url(newer.packKar()));
        }

        @Override
        void back(Node node, Release old, Release newer) throws IOException {
            node.console().output("kar:uninstall", newer.karName());
        }
    },
    DEPLOY_FOLDER("a jar put into deploy/", "a jar taken from deploy/") {
        @Override
        void up(Node node, Release old, Release newer) throws IOException {
            Path draft = Files.copy(newer.jar(), node.home().resolve(newer.jar().getFileName()));
            Files.move(draft, deployed(node, newer), StandardCopyOption.ATOMIC_MOVE);
        }

        @Override
        void back(Node node, Release old, Release newer) throws IOException {
            Files.delete(deployed(node, newer));
        }
    };

    private final String upLabel;
    private final String backLabel;

    Way(String upLabel, String backLabel) {
        this.upLabel = upLabel;
        this.backLabel = backLabel;
    }

    abstract void up(Node node, Release old, Release newer) throws IOException;

    abstract void back(Node node, Release old, Release newer) throws IOException;

    String label(boolean up) {
        return up ? upLabel : backLabel;
    }

    private static String url(Path file) {
        return file.toUri().toString();
    }

    private static Path deployed(Node node, Release release) {
        return node.home().resolve("deploy").resolve(release.jar().getFileName());
    }
}
