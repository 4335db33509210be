package rubus.catalog.function;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;

/// Something that SQL can call. A built-in function has one instance, and those that stand for a user's routine are
/// equal.
public abstract sealed class Function {
    private final Signature signature;

    private final @Nullable Routine routine;

    private Function(Signature signature) {
        this(signature, null);
    }

    private Function(Signature signature, @Nullable Routine routine) {
        this.signature = signature;
        this.routine = routine;
    }

    /// What a user has written, which only the session's own thread may run; null if the function is built in.
    public final @Nullable Routine routine() {
        return routine;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other
                || (routine != null
                        && other instanceof Function that
                        && that.routine != null
                        && routine.oid() == that.routine.oid());
    }

    @Override
    public final int hashCode() {
        return routine == null ? System.identityHashCode(this) : routine.oid();
    }

    public final Signature signature() {
        return signature;
    }

    public final String name() {
        return signature.name();
    }

    public final Volatility volatility() {
        return signature.volatility();
    }

    @Override
    public final String toString() {
        return signature.toString();
    }

    /// Makes whatever runs a function, for the types of one call.
    @FunctionalInterface
    public interface Binder<T> {
        T bind(CallSite site);
    }

    /// A function with one result for each row of arguments.
    public static final class Scalar extends Function {
        private final boolean strict;
        private final String operator;
        private final @Nullable Comparison comparison;
        private final KeyMatch keyMatch;
        private final Binder<Kernel> binder;

        /// The same function for calls that pass its variadic arguments as an array; null if it has none.
        private final @Nullable Scalar spreading;

        public Scalar(Signature signature, boolean strict, Binder<Kernel> binder) {
            this(signature, strict, "", KeyMatch.NONE, binder);
        }

        Scalar(Routine routine, Signature signature, Binder<Kernel> binder) {
            super(signature, routine);
            this.strict = routine.traits().isStrict();
            this.operator = "";
            this.comparison = null;
            this.keyMatch = KeyMatch.NONE;
            this.spreading = null;
            this.binder = binder;
        }

        public Scalar(Signature signature, boolean strict, String operator, KeyMatch keyMatch, Binder<Kernel> binder) {
            super(signature);
            this.strict = strict;
            this.operator = operator;
            this.comparison = Comparison.ofSymbol(operator);
            this.keyMatch = keyMatch;
            this.spreading = signature.variadic() ? new Scalar(this) : null;
            this.binder = binder;
        }

        private Scalar(Scalar variadic) {
            super(variadic.signature());
            this.strict = false;
            this.operator = "";
            this.comparison = null;
            this.keyMatch = KeyMatch.NONE;
            this.spreading = null;
            this.binder = site -> new SpreadArguments(variadic, site);
        }

        public @Nullable Scalar spreading() {
            return spreading;
        }

        /// Whether the last argument of a call is an array of all the variadic ones.
        public boolean takesVariadicArray() {
            Routine routine = routine();
            return routine != null ? routine.isVariadic() : signature().variadic() && spreading == null;
        }

        /// Whether any NULL argument is known to make the result NULL.
        public boolean isStrict() {
            return strict;
        }

        /// The symbol of the operator that calls the function, or the empty string.
        public String operator() {
            return operator;
        }

        public int operatorOid() {
            return signature().derivedOid(operator);
        }

        /// Which comparison the function is, if it is one.
        public @Nullable Comparison comparison() {
            return comparison;
        }

        /// Whether an index, a sort or a hash table can do the work of this comparison.
        public KeyMatch keyMatch() {
            return keyMatch;
        }

        public Kernel bind(List<SqlType> arguments, SqlType result) {
            return binder.bind(new CallSite(arguments, result));
        }
    }

    /// A function that yields rows. With several columns, its signature's result is `record`.
    public static final class SetReturning extends Function {
        private final List<Parameter> columns;
        private final boolean returnsSet;
        private final Binder<TableKernel> binder;

        SetReturning(Routine routine, Signature signature, List<Parameter> columns, Binder<TableKernel> binder) {
            super(signature, routine);
            this.columns = columns;
            this.returnsSet = routine.returnsSet();
            this.binder = binder;
        }

        public SetReturning(
                Signature signature, List<Parameter> columns, boolean returnsSet, Binder<TableKernel> binder) {
            super(signature);
            this.columns = columns;
            this.returnsSet = returnsSet;
            this.binder = binder;
        }

        /// The output columns. Only a lone column can be nameless or polymorphic; it has the call's result type.
        public List<Parameter> columns() {
            return columns;
        }

        /// False for a function that always yields one row, whose columns are NULL if it has nothing to say.
        public boolean returnsSet() {
            return returnsSet;
        }

        public TableKernel bind(List<SqlType> arguments, SqlType result) {
            return binder.bind(new CallSite(arguments, result));
        }
    }

    /// A function with one result for each group of rows.
    public static final class Aggregate extends Function {
        public enum Form {
            PLAIN,
            /// Called WITHIN GROUP of one sort key, which is the last parameter.
            /// The rows come in any order, with two more arguments for each key:
            /// whether it is descending, and whether NULLs come first.
            ORDERED_SET,
            /// The same, but with a sort key for each direct argument.
            HYPOTHETICAL_SET
        }

        private final Form form;
        private final boolean ordered;
        private final BiFunction<CallSite, FunctionContext, Accumulator> binder;

        public Aggregate(Signature signature, boolean ordered, Binder<Accumulator> binder) {
            this(signature, Form.PLAIN, ordered, binder);
        }

        public Aggregate(Signature signature, Form form, boolean ordered, Binder<Accumulator> binder) {
            this(signature, form, ordered, (site, _) -> binder.bind(site));
        }

        Aggregate(
                Signature signature,
                Form form,
                boolean ordered,
                BiFunction<CallSite, FunctionContext, Accumulator> binder) {
            super(signature);
            this.form = form;
            this.ordered = ordered;
            this.binder = binder;
        }

        public Form form() {
            return form;
        }

        /// Whether the result shows the order in which the rows arrived, as that of `array_agg` does.
        public boolean isOrdered() {
            return ordered;
        }

        public Accumulator newAccumulator(List<SqlType> arguments, SqlType result, FunctionContext context) {
            return binder.apply(new CallSite(arguments, result), context);
        }
    }

    /// A function whose result for a row depends on that row's place among the others of its partition.
    public static final class Window extends Function {
        public enum Kind {
            ROW_NUMBER,
            RANK,
            DENSE_RANK,
            PERCENT_RANK,
            CUME_DIST,
            NTILE,
            LAG,
            LEAD,
            FIRST_VALUE,
            LAST_VALUE,
            NTH_VALUE
        }

        private final Kind kind;

        public Window(Kind kind, DataType result, DataType... parameters) {
            super(Signature.of(kind.name().toLowerCase(Locale.ROOT), result, parameters));
            this.kind = kind;
        }

        public Kind kind() {
            return kind;
        }
    }
}
