package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.EnumType;
import rubus.storage.error.SqlException;

/// What the polymorphic types of a signature stand for in one call.
///
/// @param element for `anyelement` and `anynonarray`; null if no argument tells
/// @param array for `anyarray`, if an argument tells: it may be `int2vector`, which is not the array type of its
/// element
/// @param compatible for the `anycompatible` family
record Polymorphism(@Nullable DataType element, @Nullable DataType array, DataType compatible) {
    static boolean isPolymorphic(DataType type) {
        return isElement(type) || type == Types.ANYARRAY || isCompatible(type) || type == Types.ANYCOMPATIBLEARRAY;
    }

    /// Null if the arguments contradict each other.
    static @Nullable Polymorphism deduce(List<DataType> declared, List<DataType> actual, CommonType commonType) {
        Set<DataType> elements = new HashSet<>();
        Set<DataType> arrays = new HashSet<>();
        List<DataType> compatibles = new ArrayList<>();
        for (int i = 0; i < actual.size(); i++) {
            DataType parameter = declared.get(i);
            DataType argument = actual.get(i);
            if (argument == Types.UNKNOWN) {
                continue;
            }
            if (parameter == Types.ANYARRAY) {
                arrays.add(argument.baseType());
            }
            boolean wantsArray = parameter == Types.ANYARRAY || parameter == Types.ANYCOMPATIBLEARRAY;
            DataType inner = wantsArray ? argument.baseType().elementType() : argument;
            if (inner == null) {
                // A column of type anyarray, as in pg_stats, is an array whose element type only its values know.
                if (argument != parameter) {
                    return null;
                }
            } else if (isElement(parameter) || parameter == Types.ANYARRAY) {
                elements.add(inner);
            } else if (isPolymorphic(parameter)) {
                compatibles.add(inner);
            }
        }
        DataType element = elements.stream().findAny().orElse(null);
        DataType compatible = commonType.find(compatibles);
        boolean consistent = elements.size() <= 1
                && arrays.size() <= 1
                && (element instanceof EnumType || !declared.contains(Types.ANYENUM))
                && !(element != null
                        && (arrays.contains(Types.ANYARRAY)
                                || (isArray(element) && declared.contains(Types.ANYNONARRAY))))
                && !(compatible != null && isArray(compatible) && declared.contains(Types.ANYCOMPATIBLENONARRAY));
        return consistent && compatible != null
                ? new Polymorphism(element, arrays.stream().findAny().orElse(null), compatible)
                : null;
    }

    /// The actual type of a parameter or result.
    DataType resolve(DataType declared) {
        if (isCompatible(declared) || declared == Types.ANYCOMPATIBLEARRAY) {
            return isCompatible(declared) ? compatible : Types.arrayOf(compatible);
        }
        if (declared == Types.ANYARRAY && array != null) {
            return array;
        }
        if (!isPolymorphic(declared)) {
            return declared;
        }
        if (element == null) {
            throw new SqlException(
                    DATATYPE_MISMATCH,
                    array == null
                            ? "could not determine polymorphic type because input has type unknown"
                            : "cannot determine element type of \"anyarray\" argument");
        }
        return declared == Types.ANYARRAY ? Types.arrayOf(element) : element;
    }

    static boolean isOfCompatibleFamily(DataType type) {
        return isCompatible(type) || type == Types.ANYCOMPATIBLEARRAY;
    }

    private static boolean isElement(DataType type) {
        return type == Types.ANYELEMENT || type == Types.ANYENUM || type == Types.ANYNONARRAY;
    }

    private static boolean isCompatible(DataType type) {
        return type == Types.ANYCOMPATIBLE || type == Types.ANYCOMPATIBLENONARRAY;
    }

    private static boolean isArray(DataType type) {
        return type.baseType().elementType() != null || type == Types.ANYARRAY;
    }
}
