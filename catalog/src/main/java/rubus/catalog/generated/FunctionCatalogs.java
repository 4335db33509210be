package rubus.catalog.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Signature;
import rubus.catalog.function.Volatility;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Role;

/// The catalogs of functions, operators and languages.
public final class FunctionCatalogs {
    private static final int INTERNAL_LANGUAGE = 12;

    /// PostgreSQL's estimate of the rows that a function returns.
    private static final double SET_ROWS = 1000;

    /// Users' routines are stored in it, and the rows of built-in functions are generated.
    public static final SystemRelation PROC = SystemRelation.table(1255, "pg_proc", """
            oid oid, proname name, pronamespace oid, proowner oid, prolang oid, procost float4, prorows float4,
            provariadic oid, prosupport regproc, prokind char, prosecdef bool, proleakproof bool, proisstrict bool,
            proretset bool, provolatile char, proparallel char, pronargs int2, pronargdefaults int2, prorettype oid,
            proargtypes oidvector, proallargtypes oid[]?, proargmodes char[]?, proargnames text[]?,
            proargdefaults pg_node_tree?, protrftypes oid[]?, prosrc text, probin text?, prosqlbody pg_node_tree?,
            proconfig text[]?, proacl aclitem[]?""")
            .withUniqueIndex(2690, "pg_proc_oid_index", "oid")
            .withUniqueIndex(2691, "pg_proc_proname_args_nsp_index", "proname", "proargtypes", "pronamespace")
            .withToast(2836);

    private static final SystemRelation OPERATOR = SystemRelation.table(2617, "pg_operator", """
            oid oid, oprname name, oprnamespace oid, oprowner oid, oprkind char, oprcanmerge bool, oprcanhash bool,
            oprleft oid, oprright oid, oprresult oid, oprcom oid, oprnegate oid, oprcode regproc, oprrest regproc,
            oprjoin regproc""");

    private static final SystemRelation LANGUAGE = SystemRelation.table(2612, "pg_language", """
            oid oid, lanname name, lanowner oid, lanispl bool, lanpltrusted bool, lanplcallfoid oid, laninline oid,
            lanvalidator oid, lanacl aclitem[]?""");

    static final List<SystemRelation> ALL = List.of(
            PROC.generatingOnce((context, _) -> functions(context).map(SystemRow::values)),
            OPERATOR.generatingOnce((context, _) -> operators(context).map(SystemRow::values)),
            LANGUAGE.generating((_, _) -> languages().map(SystemRow::values)));

    private FunctionCatalogs() {}

    private static Stream<SystemRow> functions(FunctionContext context) {
        Catalog catalog = context.catalog();
        return Stream.concat(
                context.functions().all().stream().map(function -> function(function, catalog)),
                SupportFunction.all(context).map(signature -> signature(signature, List.of(), catalog)));
    }

    private static SystemRow function(Function function, Catalog catalog) {
        Signature signature = function.signature();
        return switch (function) {
            case Function.Scalar scalar ->
                signature(signature, List.of(), catalog).set("proisstrict", scalar.isStrict());
            case Function.Window _ -> signature(signature, List.of(), catalog).set("prokind", 'w');
            case Function.Aggregate _ ->
                signature(signature, List.of(), catalog).set("prokind", 'a').set("proisstrict", false);
            case Function.SetReturning set -> {
                List<Parameter> named = set.columns().stream()
                        .filter(column -> !column.name().isEmpty())
                        .toList();
                yield signature(signature, named, catalog)
                        .set("proretset", set.returnsSet())
                        .set("prorows", set.returnsSet() ? SET_ROWS : 0);
            }
        };
    }

    private static SystemRow signature(Signature signature, List<Parameter> outputs, Catalog catalog) {
        List<Parameter> inputs = signature.parameters();
        List<Parameter> all = Stream.concat(inputs.stream(), outputs.stream()).toList();
        SystemRow row = new SystemRow(PROC)
                .set("oid", signature.oid())
                .set("proname", signature.name())
                .set(
                        "pronamespace",
                        catalog.requireNamespace(signature.schema()).oid())
                .set("proowner", Role.BOOTSTRAP_OID)
                .set("prolang", INTERNAL_LANGUAGE)
                .set("procost", 1.0)
                .set(
                        "provariadic",
                        signature.variadic() ? inputs.getLast().type().oid() : 0)
                .set("prokind", 'f')
                .set("proisstrict", true)
                .set("provolatile", signature.volatility().code())
                .set("proparallel", signature.volatility() == Volatility.VOLATILE ? 'u' : 's')
                .set("pronargs", inputs.size())
                .set(
                        "pronargdefaults",
                        inputs.stream()
                                .filter(input -> input.defaultText() != null)
                                .count())
                .set("prorettype", signature.result().oid())
                .set("proargtypes", typeOids(inputs))
                .set("prosrc", signature.name());
        if (signature.variadic() || !outputs.isEmpty()) {
            List<Character> modes = new ArrayList<>(Collections.nCopies(inputs.size(), 'i'));
            if (signature.variadic()) {
                modes.set(inputs.size() - 1, 'v');
            }
            modes.addAll(Collections.nCopies(outputs.size(), 'o'));
            row.set("proallargtypes", typeOids(all)).set("proargmodes", modes);
        }
        if (all.stream().anyMatch(parameter -> !parameter.name().isEmpty())) {
            row.set("proargnames", all.stream().map(Parameter::name).toList());
        }
        return row;
    }

    private static List<Integer> typeOids(List<Parameter> parameters) {
        return parameters.stream().map(parameter -> parameter.type().oid()).toList();
    }

    private static Stream<SystemRow> operators(FunctionContext context) {
        return context.functions().all().stream()
                .flatMap(function -> function instanceof Function.Scalar scalar
                                && !scalar.operator().isEmpty()
                        ? Stream.of(operator(scalar))
                        : Stream.empty());
    }

    private static SystemRow operator(Function.Scalar function) {
        List<Integer> operands = typeOids(function.signature().parameters());
        boolean infix = operands.size() == 2;
        boolean joins = function.operator().equals("=") && function.keyMatch() != KeyMatch.NONE;
        return new SystemRow(OPERATOR)
                .set("oid", function.operatorOid())
                .set("oprname", function.operator())
                .set("oprnamespace", Namespace.CATALOG.oid())
                .set("oprowner", Role.BOOTSTRAP_OID)
                .set("oprkind", infix ? 'b' : 'l')
                .set("oprcanmerge", joins)
                .set("oprcanhash", joins)
                .set("oprleft", infix ? operands.getFirst() : 0)
                .set("oprright", operands.getLast())
                .set("oprresult", function.signature().result().oid())
                .set("oprcode", function.signature().oid());
    }

    private static Stream<SystemRow> languages() {
        return Stream.concat(
                Stream.of(language(INTERNAL_LANGUAGE, "internal")),
                Stream.of(Routine.Language.values())
                        .map(language -> language(language.oid(), language.sqlName())
                                .set("lanispl", language != Routine.Language.SQL)
                                .set(
                                        "lanplcallfoid",
                                        language == Routine.Language.SQL ? 0 : SupportFunction.PLPGSQL_HANDLER.oid())
                                .set("lanpltrusted", true)));
    }

    private static SystemRow language(int oid, String name) {
        return new SystemRow(LANGUAGE).set("oid", oid).set("lanname", name).set("lanowner", Role.BOOTSTRAP_OID);
    }
}
