package rubus.regress.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import rubus.regress.Servers;
import rubus.regress.client.Endpoint;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;
import rubus.server.Rubus;

/// Rubus and PostgreSQL 15, each with the database of `shop.psql`. All tests share one pair and leave that database as
/// it is. Without PostgreSQL they are skipped.
final class Twins implements AutoCloseable {
    static final Path RESOURCES = Servers.RESOURCES.resolve("clients");

    /// Hands the pair to a test that takes it as a parameter.
    static final class Shared implements ParameterResolver, ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return Tools.hasPostgres15()
                    ? ConditionEvaluationResult.enabled(null)
                    : ConditionEvaluationResult.disabled("needs PostgreSQL 15");
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Twins.class;
        }

        @Override
        public Twins resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Twins.class);
        }
    }

    /// Something that a client asks of a server.
    @FunctionalInterface
    interface Question {
        String ask(Endpoint server) throws IOException, SQLException;
    }

    private final ScratchDirectory directory = ScratchDirectory.create();
    private final ServerProcess postgres = ServerProcess.postgres(directory.path(), "-c", "fsync=off");
    private final Rubus rubus = Servers.start(1);

    Twins() throws IOException {
        for (Endpoint server : List.of(postgres(), rubus())) {
            Tools.runFile(server, Endpoint.DATABASE, RESOURCES.resolve("shop.psql"));
        }
    }

    Endpoint rubus() {
        return Servers.endpoint(rubus);
    }

    Endpoint postgres() {
        return postgres.endpoint();
    }

    /// A test that both servers give the same answer.
    DynamicTest agreeOn(String name, Question question) {
        return DynamicTest.dynamicTest(name, () -> assertSameLines(question.ask(rubus()), question.ask(postgres())));
    }

    /// Fails with only the lines that differ, unless it is just their order that does.
    static void assertSameLines(String actual, String expected) {
        List<String> missing = new ArrayList<>(expected.lines().toList());
        List<String> extra = new ArrayList<>(actual.lines().toList());
        extra.removeIf(missing::remove);
        assertThat(missing.size() + extra.size())
                .withFailMessage(
                        () -> "Expected:\n" + String.join("\n", missing) + "\nbut got:\n" + String.join("\n", extra))
                .isZero();
        assertThat(actual).isEqualTo(expected);
    }

    @Override
    public void close() throws IOException {
        try (directory;
                postgres) {
            rubus.close();
        }
    }
}
