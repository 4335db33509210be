package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.function.Volatility.STABLE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.system.Dependencies;
import rubus.catalog.type.ObjectKind;
import rubus.executor.analysis.TracedQuery;
import rubus.storage.lock.LockMode;

/// Makes the text of a [ViewQuery], and shows it to users.
public final class StoredQueries {
    /// The text for the catalog, and the objects that it needs, which are locked.
    public record Stored(String text, List<ObjectAddress> uses) {}

    private StoredQueries() {}

    public static Stored store(TracedQuery query, FunctionContext context) {
        QueryStyle style = new QueryStyle(context, ExpressionPrinter.Layout.FLAT);
        String text =
                ExpressionPrinter.finish(new QueryPrinter(query.trace(), style).query(query.syntax(), List.of(), true));
        StoredExpression whole = new StoredExpression(text);
        new StoredExpressions(context).lockNamed(whole);
        List<ObjectAddress> uses = new ArrayList<>(style.used());
        uses.addAll(whole.objects());
        query.trace().groupingKeys().forEach(oid -> uses.add(ObjectAddress.Kind.CONSTRAINT.address(oid)));
        return new Stored(text, uses);
    }

    @ScalarFunction(
            name = "pg_get_viewdef",
            arguments = {"oid", "pretty bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String show(FunctionContext context, int oid, boolean pretty) {
        TableDescriptor view = lockedView(context, oid);
        if (view == null) {
            return null;
        }
        if (view.relation().isBuiltIn()) {
            return " " + requireNonNull(view.definition().view()).text() + ";";
        }
        TracedQuery query = TracedQuery.of(view, context);
        QueryStyle style =
                new QueryStyle(context, pretty ? ExpressionPrinter.Layout.PRETTY : ExpressionPrinter.Layout.INDENTED);
        List<String> names = view.columns().stream().map(ColumnDescriptor::name).toList();
        return ExpressionPrinter.finish(new QueryPrinter(query.trace(), style).query(query.syntax(), names, true))
                + ";";
    }

    @ScalarFunction(
            name = "pg_get_viewdef",
            arguments = {"text", "pretty bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String show(FunctionContext context, String name, boolean pretty) {
        return show(context, context.objectOid(ObjectKind.RELATION, name), pretty);
    }

    /// Each output column has a line of its own, whatever the width.
    @ScalarFunction(
            name = "pg_get_viewdef",
            arguments = {"oid", "int4"},
            returns = "text",
            volatility = STABLE)
    @SuppressWarnings("unused") // The signature is PostgreSQL's.
    static @Nullable String showWrapped(FunctionContext context, int oid, int width) {
        return show(context, oid, true);
    }

    @ScalarFunction(
            name = "pg_get_ruledef",
            arguments = {"oid", "pretty bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String showRule(FunctionContext context, int rule, boolean pretty) {
        TableDescriptor view =
                lockedView(context, new Dependencies(context).holderOf(ObjectAddress.Kind.RULE.address(rule)));
        if (view == null) {
            return null;
        }
        String name = pretty
                ? context.catalog().displayName(view.relation())
                : view.relation().qualifiedName();
        return "CREATE RULE \"" + ViewQuery.RULE_NAME + "\" AS\n    ON SELECT TO " + name + " DO INSTEAD "
                + show(context, view.oid(), pretty);
    }

    private static @Nullable TableDescriptor lockedView(FunctionContext context, int oid) {
        Relation relation = context.catalog().relation(oid);
        boolean isView = relation != null
                && (relation.kind() == RelationKind.VIEW || relation.kind() == RelationKind.MATERIALIZED_VIEW);
        TableDescriptor view = isView ? context.catalog().table(oid, LockMode.ACCESS_SHARE) : null;
        return view == null || view.definition().view() == null ? null : view;
    }
}
