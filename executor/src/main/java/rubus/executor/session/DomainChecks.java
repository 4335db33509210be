package rubus.executor.session;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.CHECK_VIOLATION;
import static rubus.storage.error.SqlState.NOT_NULL_VIOLATION;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.user.DomainType;
import rubus.executor.analysis.DomainExpressions;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Variable;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Tests values against the constraints of their domains, which it compiles once for each version of the catalog.
///
/// A session's workers take turns, because evaluators have state.
final class DomainChecks {
    private record Condition(String name, Evaluator evaluator) {}

    private record Compiled(boolean notNull, List<Condition> conditions, Scope scope) {}

    private final FunctionContext context;
    private final Map<DataType, Compiled> compiled = new HashMap<>();
    private long version;

    DomainChecks(FunctionContext context) {
        this.context = context;
    }

    synchronized void check(DomainType domain, Vector values, Selection rows) {
        if (version != context.catalog().version()) {
            version = context.catalog().version();
            compiled.clear();
        }
        // A condition may itself make a value of a domain, so the entry is out of the map while it runs.
        Compiled rules = Objects.requireNonNullElseGet(compiled.remove(domain), () -> compile(domain));
        for (int i = 0; rules.notNull && i < rows.size(); i++) {
            if (values.isNull(rows.row(i))) {
                throw about(domain, NOT_NULL_VIOLATION, "domain %s does not allow null values");
            }
        }
        if (!rules.conditions.isEmpty() && !rows.isEmpty()) {
            Batch batch = new Batch(values);
            batch.setSize(rows.bound());
            rules.scope.start(new Vector[0]);
            rules.conditions.forEach(condition -> require(condition, domain, batch, rows));
        }
        compiled.put(domain, rules);
    }

    private void require(Condition condition, DomainType domain, Batch batch, Selection rows) {
        LongVector holds = (LongVector) condition.evaluator.evaluate(batch, rows);
        for (int i = 0; i < rows.size(); i++) {
            if (!holds.isNull(rows.row(i)) && !holds.getBoolean(rows.row(i))) {
                String message =
                        "value for domain %s violates check constraint \"" + condition.name.replace("%", "%%") + "\"";
                throw about(domain, CHECK_VIOLATION, message).with(ErrorField.CONSTRAINT, condition.name);
            }
        }
    }

    /// The constraints of the domains below come first.
    private Compiled compile(DomainType domain) {
        Scope scope = Scope.withoutSubqueries(context, List.of());
        List<Condition> conditions = new ArrayList<>();
        boolean notNull = false;
        for (DataType type = domain;
                type instanceof DomainType level;
                type = level.parent().type()) {
            TypeBody.Rules rules = level.rules(context);
            Variable value = new Variable.Computed("value", level.parent());
            ExpressionCompiler compiler = new ExpressionCompiler(List.of(value), scope);
            notNull |= rules.notNull();
            conditions.addAll(
                    0,
                    rules.checks().stream()
                            .map(check -> new Condition(
                                    check.name(), compiler.compile(DomainExpressions.check(check, value, context))))
                            .toList());
        }
        return new Compiled(notNull, conditions, scope);
    }

    private SqlException about(DomainType domain, SqlState state, String message) {
        TypeDefinition definition = requireNonNull(context.catalog().typeDefinition(domain.oid()));
        return new SqlException(state, message.formatted(context.catalog().typeName(SqlType.of(domain))))
                .with(ErrorField.SCHEMA, definition.namespace().name())
                .with(ErrorField.DATA_TYPE, definition.name());
    }
}
