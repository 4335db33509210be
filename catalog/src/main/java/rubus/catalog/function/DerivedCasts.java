package rubus.catalog.function;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The casts that nobody declares: through the text form, and of each element of an array.
final class DerivedCasts {
    private DerivedCasts() {}

    static @Nullable Cast derive(DataType source, DataType target, FunctionRegistry registry) {
        if (source == target) {
            return new Cast(source, target, CastContext.IMPLICIT, null);
        }
        if (source.domainBase() != null || target.domainBase() != null) {
            return UserCasts.ofDomains(source, target, registry);
        }
        if (source instanceof CompositeType && target == Types.RECORD) {
            return new Cast(source, target, CastContext.IMPLICIT, null);
        }
        if (source == Types.RECORD && target instanceof CompositeType composite) {
            return UserCasts.toComposite(composite);
        }
        DataType sourceElement = source.elementType();
        DataType targetElement = target.elementType();
        if (sourceElement != null && targetElement != null && targetElement.arrayType() == target) {
            Cast element = registry.cast(sourceElement, targetElement);
            return element == null ? null : elementwise(source, target, element);
        }
        if (source == Types.UNKNOWN) {
            return throughText(source, target, CastContext.IMPLICIT);
        }
        if (target.category() == TypeCategory.STRING) {
            return throughText(source, target, CastContext.ASSIGNMENT);
        }
        return source.category() == TypeCategory.STRING ? throughText(source, target, CastContext.EXPLICIT) : null;
    }

    private static Cast throughText(DataType source, DataType target, CastContext castContext) {
        Kernel kernel = (arguments, rows, out, context) -> {
            BytesBuilder text = new BytesBuilder();
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (arguments[0].isNull(row)) {
                    out.setNull(row);
                } else {
                    text.clear();
                    source.print(arguments[0], row, text, context);
                    target.parse(text.view(), DataType.NO_TYPMOD, out, row, context);
                }
            }
        };
        boolean immutable = source.hasImmutableText() && target.hasImmutableText();
        return cast(source, target, castContext, immutable ? Volatility.IMMUTABLE : Volatility.STABLE, _ -> kernel);
    }

    /// An array names its element type, so it is rebuilt even when the elements need no change.
    private static Cast elementwise(DataType source, DataType target, Cast element) {
        if (element.source() == element.target()) {
            return new Cast(source, target, element.context(), null);
        }
        Function.Scalar function = element.function();
        Volatility volatility = function == null ? Volatility.IMMUTABLE : function.volatility();
        return cast(
                source,
                target,
                element.context(),
                volatility,
                _ -> new ElementKernel(
                        element,
                        function == null
                                ? null
                                : function.bind(List.of(SqlType.of(element.source())), SqlType.of(element.target()))));
    }

    private static Cast cast(
            DataType source,
            DataType target,
            CastContext context,
            Volatility volatility,
            Function.Binder<Kernel> binder) {
        return new Cast(
                source, target, context, new Function.Scalar(signature(source, target, volatility), true, binder));
    }

    static Signature signature(DataType source, DataType target, Volatility volatility) {
        return new Signature(
                Signature.SYSTEM_SCHEMA, target.name(), List.of(Parameter.of(source)), false, target, volatility);
    }

    private record ElementKernel(Cast cast, @Nullable Kernel conversion) implements Kernel {
        @Override
        public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
            Vector elements = cast.source().newVector();
            Vector converted = conversion == null ? elements : cast.target().newVector();
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (arguments[0].isNull(row)) {
                    out.setNull(row);
                    continue;
                }
                ArrayValue array = new ArrayValue(cast.source(), ((BytesVector) arguments[0]).get(row));
                int count = array.readElements(elements);
                if (conversion != null) {
                    converted.reset(count);
                    conversion.apply(new Vector[] {elements}, Selection.firstRows(count), converted, context);
                }
                ((BytesVector) out)
                        .set(
                                row,
                                ArrayValue.of(cast.target(), converted, array.shape())
                                        .bytes());
            }
        }
    }
}
