package io.h2h.sandbox.swap;

import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.system.Folders;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;

/** One version of a bundle, with a feature of the same name and version that installs it. */
public record Release(String name, String version, Path jar) {
    private static final String VERSION_HEADER = "Bundle-Version";
    private static final String GROUP_FOLDER = "io/h2h";

    /** As the distribution has it. */
    public static Release shipped(Distribution distribution, String name) throws IOException {
        Path versions =
                distribution.home().resolve("system").resolve(GROUP_FOLDER).resolve(name);
        Path jar = distribution.home().resolve("lib/h2h").resolve(name + ".jar");
        if (Files.isDirectory(versions)) {
            Path folder = Folders.list(versions).get(0);
            jar = folder.resolve(name + "-" + folder.getFileName() + ".jar");
        }
        try (JarFile file = new JarFile(jar.toFile())) {
            return new Release(name, file.getManifest().getMainAttributes().getValue(VERSION_HEADER), jar);
        }
    }

    /** The same code, written into the folder with a version whose third number is higher by {@code steps}. */
    public Release newer(int steps, Path folder) throws IOException {
        String[] numbers = version.split("\\.", -1);
        return inVersion(numbers[0] + "." + numbers[1] + "." + (Integer.parseInt(numbers[2]) + steps), folder);
    }

    /** The same code, written into the folder with another version. */
    public Release inVersion(String other, Path folder) throws IOException {
        Release copy = new Release(name, other, folder.resolve(name + "-" + other + ".jar"));
        try (JarInputStream in = new JarInputStream(Files.newInputStream(jar))) {
            Manifest manifest = in.getManifest();
            manifest.getMainAttributes().putValue(VERSION_HEADER, other);
            try (JarOutputStream out = new JarOutputStream(create(copy.jar), manifest)) {
                out.setLevel(Deflater.BEST_SPEED);
                for (JarEntry entry = in.getNextJarEntry(); entry != null; entry = in.getNextJarEntry()) {
                    out.putNextEntry(new JarEntry(entry.getName()));
                    in.transferTo(out);
                }
            }
        }
        return copy;
    }

    /** As traces name it, and as Karaf's commands take it. */
    public String origin() {
        return name + "/" + version;
    }

    /** Puts the bundle and its feature into a Karaf's own Maven repository; returns what {@code feature:repo-add} takes. */
    public String publishTo(Path karafHome) throws IOException {
        Path repository = karafHome.resolve("system");
        Files.createDirectories(repository.resolve(mavenFolder()));
        Files.copy(jar, repository.resolve(mavenPath(".jar")), StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(repository.resolve(mavenPath("-features.xml")), featureXml());
        return "mvn:io.h2h/" + origin() + "/xml/features";
    }

    String karName() {
        return name + "-" + version;
    }

    /** Writes a KAR beside the jar. */
    Path packKar() throws IOException {
        Path kar = jar.resolveSibling(karName() + ".kar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        try (JarOutputStream out = new JarOutputStream(create(kar), manifest)) {
            out.setLevel(Deflater.NO_COMPRESSION);
            out.putNextEntry(new JarEntry("repository/" + mavenPath("-features.xml")));
            out.write(featureXml().getBytes(StandardCharsets.UTF_8));
            out.putNextEntry(new JarEntry("repository/" + mavenPath(".jar")));
            Files.copy(jar, out);
        }
        return kar;
    }

    private String featureXml() {
        return featureXml(name, version, "mvn:io.h2h/" + origin());
    }

    /** A feature repository with one feature, which installs one bundle. */
    public static String featureXml(String name, String version, String bundleUrl) {
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <features name="%1$s-%2$s" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
                  <feature name="%1$s" version="%2$s">
                    <feature>h2h-camel-core</feature>
                    <bundle start-level="86">%3$s</bundle>
                  </feature>
                </features>
                """.formatted(name, version, bundleUrl);
    }

    private String mavenFolder() {
        return GROUP_FOLDER + "/" + origin();
    }

    private String mavenPath(String ending) {
        return mavenFolder() + "/" + name + "-" + version + ending;
    }

    private static OutputStream create(Path file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(file));
    }
}
