package io.h2h.baseline;

import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Analyzer;
import aQute.bnd.osgi.Clazz;
import aQute.bnd.osgi.Descriptors.TypeRef;
import aQute.bnd.osgi.Jar;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import aQute.bnd.service.diff.Tree;
import aQute.bnd.service.diff.Type;
import aQute.bnd.version.Version;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An API as bnd sees it. As text, each line holds an element's kind, its name, and how grave it is to add it and to
 * remove it; its parts follow, indented. So bnd can compare with a release whose jar is not at hand.
 */
record Signature(Tree tree) {
    private static final String INDENT = " ";

    /** Of a jar or a folder of classes. Versions come from the annotations, since a folder's manifest may be stale. */
    static Signature of(Path classes) throws Exception {
        try (Jar built = new Jar(classes.toFile());
                Jar bare = new Jar("api");
                Analyzer analyzer = new WithoutJdk(bare)) {
            built.getResources().forEach((name, resource) -> {
                if (name.endsWith(".class")) {
                    bare.putResource(name, resource);
                }
            });
            analyzer.setExportPackage("*");
            bare.setManifest(analyzer.calcManifest());
            DiffPluginImpl differ = new DiffPluginImpl();
            Tree.Data api = differ.tree(analyzer).get("<api>").serialize();
            dropVersionAnnotation(api);
            return new Signature(differ.deserialize(api));
        }
    }

    static Signature parse(String text) throws Exception {
        return new Signature(new DiffPluginImpl()
                .deserialize(read(new ArrayDeque<>(text.lines().toList()), "")));
    }

    String text() {
        return lines(tree.serialize(), "").collect(Collectors.joining("\n", "", "\n"));
    }

    /** One complaint for each package whose version does not tell how it differs from the released one. */
    List<String> complaintsAgainst(Signature released) {
        List<String> complaints = new ArrayList<>();
        for (Diff change : tree.diff(released.tree).getChildren()) {
            if (change.getDelta() == Delta.REMOVED) {
                complaints.add(change.getName() + " is gone");
            } else if (version(change.getNewer()).compareTo(leastVersion(change)) < 0) {
                complaints.add(change.getName() + " needs @Version(\"" + leastVersion(change) + "\"): "
                        + details(change, "").collect(Collectors.joining(", ")));
            }
        }
        return complaints;
    }

    /** A package lists its version anyway, and the annotation would make a change of each bump. */
    private static void dropVersionAnnotation(Tree.Data element) {
        element.children = Arrays.stream(element.children)
                .filter(child -> !child.name.equals("org.osgi.annotation.versioning.Version"))
                .toArray(Tree.Data[]::new);
        Arrays.stream(element.children).forEach(Signature::dropVersionAnnotation);
    }

    private static Version leastVersion(Diff change) {
        if (change.getDelta() == Delta.ADDED) {
            return Version.ONE;
        }
        Version old = version(change.getOlder());
        return switch (change.getDelta()) {
            case MAJOR -> old.bumpMajor();
            case MINOR -> old.bumpMinor();
            case MICRO, CHANGED -> new Version(old.getMajor(), old.getMinor(), old.getMicro() + 1);
            default -> old;
        };
    }

    private static Version version(Tree apiPackage) {
        return Arrays.stream(apiPackage.getChildren())
                .filter(child -> child.getType() == Type.VERSION)
                .map(child -> Version.parseVersion(child.getName()))
                .findFirst()
                .orElse(Version.LOWEST);
    }

    private static Stream<String> details(Diff change, String owner) {
        if (change.getType() == Type.VERSION) {
            return Stream.empty();
        }
        if (change.getDelta() == Delta.ADDED || change.getDelta() == Delta.REMOVED) {
            return Stream.of(change.getDelta() + " " + owner + change.getName());
        }
        String path = change.getType() == Type.PACKAGE ? "" : owner + change.getName() + " ";
        return change.getChildren().stream().flatMap(child -> details(child, path));
    }

    private static Stream<String> lines(Tree.Data element, String indent) {
        String name = element.name.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
        return Stream.concat(
                Stream.of(indent + element.type + " " + name + " +" + element.add + " -" + element.rem),
                Arrays.stream(element.children).flatMap(child -> lines(child, indent + INDENT)));
    }

    private static Tree.Data read(Deque<String> lines, String indent) {
        String line = lines.pop().substring(indent.length());
        int afterType = line.indexOf(' ');
        int add = line.lastIndexOf(" +");
        int remove = line.lastIndexOf(" -");
        Tree.Data element = new Tree.Data();
        element.type = Type.valueOf(line.substring(0, afterType));
        element.name = line.substring(afterType + 1, add).translateEscapes();
        element.add = Delta.valueOf(line.substring(add + 2, remove));
        element.rem = Delta.valueOf(line.substring(remove + 2));
        List<Tree.Data> children = new ArrayList<>();
        while (!lines.isEmpty() && lines.peek().startsWith(indent + INDENT)) {
            children.add(read(lines, indent + INDENT));
        }
        element.children = children.toArray(Tree.Data[]::new);
        return element;
    }

    /** What types inherit from the JDK differs from one JDK to the next, and is no change of ours. */
    private static final class WithoutJdk extends Analyzer {
        WithoutJdk(Jar jar) throws Exception {
            super(jar);
        }

        @Override
        public Clazz findClass(TypeRef type) throws Exception {
            return type.isJava() ? null : super.findClass(type);
        }
    }
}
