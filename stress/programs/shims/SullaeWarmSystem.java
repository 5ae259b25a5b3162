import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program once for each request, in a new class loader so that its statics start afresh.
 *
 * <p>The program's classes are loaded with this class's name in place of java/lang/System, which
 * is as long. A member of System that is not offered here fails to link, and the input is left to a
 * fresh JVM.
 */
public final class SullaeWarmSystem {
    public static InputStream in;
    public static PrintStream out;
    public static PrintStream err;

    private static final int LIMIT = Integer.parseInt(System.getenv("SULLAE_OUTPUT_LIMIT"));
    private static ByteArrayOutputStream written;
    private static byte[] result;
    private static boolean ended;

    /** What the program does after this, in a finally block say, is not part of its result. */
    public static void exit(int status) {
        end(status == 0);
        throw new Error("exit");
    }

    public static void arraycopy(Object from, int start, Object to, int at, int length) {
        System.arraycopy(from, start, to, at, length);
    }

    public static String lineSeparator() {
        return System.lineSeparator();
    }

    private static void end(boolean well) {
        if (!ended && well) result = written.toByteArray();
        ended = true;
    }

    public static void main(String[] arguments) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        DataInputStream requests = new DataInputStream(System.in);
        System.out.print("ready 0 0 0\n");
        System.out.flush();
        while (true) { // The end of the requests raises, which ends the server.
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            long started = System.nanoTime();
            run(new Loader(Paths.get(arguments[0]), classes), arguments[1], request);
            long micros = (System.nanoTime() - started) / 1000;
            byte[] body = result == null ? new byte[0] : result;
            String kind = result == null ? "unsure" : "text";
            System.out.print(kind + " " + micros + " 0 " + body.length + "\n");
            System.out.write(body);
            System.out.flush();
        }
    }

    private static void run(ClassLoader loader, String main, byte[] input) {
        result = null;
        ended = false;
        written = new ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int start, int length) {
                if (size() + length >= LIMIT) exit(1);
                super.write(bytes, start, length);
            }
        };
        in = new BufferedInputStream(new ByteArrayInputStream(input));
        // As in a real JVM, a single byte waits in the buffer and is lost unless flushed.
        out = new PrintStream(new BufferedOutputStream(written, 8192), true, UTF_8);
        err = new PrintStream(OutputStream.nullOutputStream());
        try {
            java.lang.reflect.Method entry = loader.loadClass(main).getMethod("main", String[].class);
            entry.setAccessible(true);
            entry.invoke(null, (Object) new String[0]);
            end(true);
        } catch (Throwable crash) {
            end(false);
        }
    }

    private static final class Loader extends ClassLoader {
        private final Path folder;
        private final Map<String, byte[]> classes;

        Loader(Path folder, Map<String, byte[]> classes) {
            super(SullaeWarmSystem.class.getClassLoader());
            this.folder = folder;
            this.classes = classes;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.computeIfAbsent(name, this::read);
            if (bytes.length == 0) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }

        private byte[] read(String name) {
            try {
                byte[] bytes = Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"));
                return new String(bytes, ISO_8859_1)
                        .replace("\1\0\20java/lang/System", "\1\0\20SullaeWarmSystem")
                        .getBytes(ISO_8859_1);
            } catch (IOException notTheirs) {
                return new byte[0];
            }
        }
    }
}
