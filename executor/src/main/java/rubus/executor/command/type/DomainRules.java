package rubus.executor.command.type;

import static rubus.storage.error.SqlState.CHECK_VIOLATION;
import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.NOT_NULL_VIOLATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.TypeEditor;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.user.DomainType;
import rubus.executor.analysis.DomainExpressions;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.GeneratedNames;
import rubus.executor.command.common.Targets;
import rubus.executor.command.relation.TableContents;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.TypeStatement;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Selection;

/// Makes and changes the default and the constraints of a domain, and tests the stored values against new ones.
final class DomainRules {
    private final CommandContext context;
    private final TypeDefinition domain;
    private final SqlType parent;
    private final List<TypeBody.Check> checks = new ArrayList<>();
    private boolean notNull;
    private TypeBody.@Nullable Default defaultValue;

    /// @param domain without a body if it is new, in which case it starts with the default of the domain below it
    DomainRules(CommandContext context, TypeDefinition domain) {
        this.context = context;
        this.domain = domain;
        this.parent = ((DomainType) domain.type()).parent();
        if (domain.body() instanceof TypeBody.Rules rules) {
            checks.addAll(rules.checks());
            notNull = rules.notNull();
            defaultValue = rules.defaultValue();
        } else if (parent.type() instanceof DomainType below) {
            defaultValue = below.rules(context).defaultValue();
        }
    }

    TypeBody of(List<TypeStatement.DomainChange> clauses) {
        if (clauses.stream().filter(TypeStatement.SetDefault.class::isInstance).count() > 1) {
            throw new SqlException(SYNTAX_ERROR, "multiple default expressions");
        }
        if (clauses.contains(new TypeStatement.SetNotNull(true))
                && clauses.contains(new TypeStatement.SetNotNull(false))) {
            throw new SqlException(SYNTAX_ERROR, "conflicting NULL/NOT NULL constraints");
        }
        clauses.forEach(this::apply);
        return rules();
    }

    TypeBody changed(TypeStatement.DomainChange change) {
        apply(change);
        return rules();
    }

    TypeBody.Check check(String name) {
        return find(name).orElseThrow(() -> missing(name, "for domain " + domain.type()));
    }

    private TypeBody rules() {
        return new TypeBody.Rules(notNull, defaultValue, List.copyOf(checks));
    }

    private void apply(TypeStatement.DomainChange change) {
        String ofDomain = "of domain \"" + domain.name() + '"';
        switch (change) {
            case TypeStatement.SetDefault(ValueExpression value) -> defaultValue = value == null ? null : store(value);
            case TypeStatement.SetNotNull(boolean required) -> {
                if (required && !notNull) {
                    refuseStored(Expression.IsNull::new, NOT_NULL_VIOLATION, "null values");
                }
                notNull = required;
            }
            case TypeStatement.AddCheck add -> add(add);
            case TypeStatement.DropCheck(String name, boolean ifExists) ->
                find(name)
                        .ifPresentOrElse(
                                checks::remove,
                                () -> new Targets(context).failOrSkip(missing(name, ofDomain), ifExists));
            case TypeStatement.RenameCheck(String from, String to) -> {
                TypeBody.Check old = check(from);
                checks.set(
                        checks.indexOf(old),
                        new TypeBody.Check(old.oid(), requireFree(to), old.condition(), old.validated()));
            }
            case TypeStatement.ValidateCheck(String name) -> {
                TypeBody.Check old = find(name).orElseThrow(() -> missing(name, ofDomain));
                checks.set(checks.indexOf(old), validated(old));
            }
        }
    }

    private TypeBody.@Nullable Default store(ValueExpression value) {
        StoredExpressions expressions = new StoredExpressions(context);
        StoredExpression stored = expressions.ofDefault(value, ColumnDescriptor.of(0, domain.name(), parent));
        return stored == null ? null : new TypeBody.Default(stored.text(), expressions.show(stored, List.of(), false));
    }

    private void add(TypeStatement.AddCheck add) {
        String name = add.name() != null
                ? requireFree(add.name())
                : GeneratedNames.choose(
                        domain.name(), List.of(), "check", each -> find(each).isEmpty());
        StoredExpression condition = new StoredExpressions(context).ofDomainCheck(add.condition(), parent);
        TypeBody.Check check = new TypeBody.Check(new CatalogEditor(context).newOid(), name, condition.text(), false);
        checks.add(add.notValid() ? check : validated(check));
    }

    private TypeBody.Check validated(TypeBody.Check check) {
        refuseStored(
                value -> new Expression.Not(DomainExpressions.check(check, value, context)),
                CHECK_VIOLATION,
                "values that violate the new constraint");
        return new TypeBody.Check(check.oid(), check.name(), check.condition(), true);
    }

    /// Fails if a condition is true of any stored value. The tables stay locked against writers.
    private void refuseStored(Function<Variable, Expression> violation, SqlState state, String what) {
        if (domain.body() == null) {
            return;
        }
        TypeEditor types = new TypeEditor(context);
        types.lock(domain.type(), LockMode.ACCESS_EXCLUSIVE);
        Variable value = new Variable.Computed("value", parent);
        Evaluator test = new ExpressionCompiler(List.of(value), Scope.withoutSubqueries(context, List.of()))
                .compile(violation.apply(value));
        Selection found = new Selection();
        for (TypeEditor.Use use : types.storedUses(domain.type())) {
            if (!use.isWhole()) {
                throw types.inUse("type \"" + domain.name() + '"', use, "it");
            }
            TableDescriptor table = context.catalog().table(use.table().oid(), LockMode.SHARE);
            if (table == null) {
                continue;
            }
            ColumnDescriptor column = table.columns().get(use.column());
            new TableContents(context).scan(table, List.of(column), batch -> {
                test.select(batch, Selection.firstRows(batch.size()), found);
                if (!found.isEmpty()) {
                    String message =
                            "column \"%s\" of table \"%s\" contains %s".formatted(column.name(), table.name(), what);
                    throw table.about(new SqlException(state, message)).with(ErrorField.COLUMN, column.name());
                }
            });
        }
    }

    private Optional<TypeBody.Check> find(String name) {
        return checks.stream().filter(check -> check.name().equals(name)).findFirst();
    }

    private String requireFree(String name) {
        if (find(name).isPresent()) {
            throw new SqlException(
                    DUPLICATE_OBJECT,
                    "constraint \"" + name + "\" for domain \"" + domain.name() + "\" already exists");
        }
        return name;
    }

    private static SqlException missing(String name, String owner) {
        return new SqlException(UNDEFINED_OBJECT, "constraint \"" + name + "\" " + owner + " does not exist");
    }
}
