package io.h2h.transform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.ctc.wstx.stax.WstxInputFactory;
import io.h2h.api.format.PaymentFormat;
import io.h2h.transform.pain001.Pain001Format;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;

class UnloadingTest {
    /** Loads the reader and its parser afresh, as a bundle's class loader does. */
    private static final class BundleLoader extends URLClassLoader {
        BundleLoader() {
            super(
                    new URL[] {origin(Pain001Format.class), origin(WstxInputFactory.class)},
                    UnloadingTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("io.h2h.transform.") && !name.startsWith("com.ctc.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }

        private static URL origin(Class<?> type) {
            return type.getProtectionDomain().getCodeSource().getLocation();
        }
    }

    @Test
    void aThreadThatReadXmlDoesNotKeepTheBundlesClasses() throws Exception {
        WeakReference<ClassLoader> loader = readWithOwnLoader();
        await().until(() -> {
            System.gc();
            return loader.get() == null;
        });
    }

    private static WeakReference<ClassLoader> readWithOwnLoader() throws Exception {
        try (BundleLoader loader = new BundleLoader()) {
            PaymentFormat format = (PaymentFormat) loader.loadClass(Pain001Format.class.getName())
                    .getConstructor()
                    .newInstance();
            byte[] file = Reading.fixture("plain-v03.xml").getBytes(UTF_8);
            assertThat(Reading.host("a.xml").read(format, file).accepted()).hasSize(1);
            return new WeakReference<>(loader);
        }
    }
}
