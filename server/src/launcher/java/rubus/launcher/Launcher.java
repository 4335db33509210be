package rubus.launcher;

/** The main class of the runnable jar. It is compiled for Java 8, so that an old JVM gets as far as being told so. */
public final class Launcher {
    private static final int NEEDED_JAVA = 25;

    private Launcher() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        String version = System.getProperty("java.specification.version");
        if (Double.parseDouble(version) < NEEDED_JAVA) {
            System.err.println("rubus: this is Java " + version + "; run it with Java " + NEEDED_JAVA + " or later");
            System.exit(1);
        }
        Class.forName("rubus.server.Main").getMethod("main", String[].class).invoke(null, (Object) arguments);
    }
}
