package rubus.executor.routine.frame;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.ArrayType;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.syntax.Destination;
import rubus.executor.routine.syntax.Symbols;
import rubus.storage.error.SqlException;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Finds the [Place] that a destination stands for: a variable, or fields and elements within one.
public final class Places {
    private Places() {}

    public static Place of(Destination destination, Frame frame) {
        List<String> name = destination.name();
        List<Symbols.Match> matches = destination.symbols().matches(name);
        Symbols.Match match = matches.stream()
                .filter(each -> each.parts() == name.size() || frame.variable(each.symbol()) instanceof RecordCell)
                .findFirst()
                .orElse(matches.getFirst());
        Place place = frame.variable(match.symbol());
        for (String field : name.subList(match.parts(), name.size())) {
            place = field(place, field, frame);
        }
        if (!destination.subscripts().isEmpty()) {
            place = new Element(
                    place,
                    destination.subscripts().stream()
                            .map(sql -> new Computation(sql, frame))
                            .toList(),
                    frame.context());
        }
        return destination.field() == null ? place : field(place, destination.field(), frame);
    }

    /// A field of a record variable.
    static Place field(RecordCell record, String name) {
        return new Field(record, name);
    }

    private static Place field(Place record, String name, Frame frame) {
        return record instanceof RecordCell variable
                ? new Field(variable, name)
                : new NestedField(record, name, frame.context());
    }

    private static final class Field implements Place {
        private final RecordCell record;
        private final String name;
        private RecordCell.@Nullable Shape shape;
        private @Nullable Place cell;

        Field(RecordCell record, String name) {
            this.record = record;
            this.name = name;
        }

        @Override
        public SqlType type() {
            return cell().type();
        }

        @Override
        public Vector value() {
            return cell().value();
        }

        @Override
        public void assign(SqlType type, Vector values, int row) {
            cell().assign(type, values, row);
            record.fieldChanged();
        }

        private Place cell() {
            if (cell == null || shape != record.shape()) {
                cell = record.field(name);
                shape = record.shape();
            }
            return cell;
        }
    }

    /// A field of a composite value, which is taken apart and put together again.
    private record NestedField(Place whole, String name, FunctionContext context) implements Place {
        @Override
        public SqlType type() {
            return unpacked().field(name).type();
        }

        @Override
        public Vector value() {
            return unpacked().field(name).value();
        }

        @Override
        public void assign(SqlType type, Vector values, int row) {
            RecordCell record = unpacked();
            new Field(record, name).assign(type, values, row);
            whole.assign(record.type(), record.value(), 0);
        }

        private RecordCell unpacked() {
            DataType type = whole.type().type().baseType();
            if (!(type instanceof RecordType)) {
                throw new SqlException(
                        WRONG_OBJECT_TYPE,
                        "cannot assign to field \"" + name + "\" because type " + type + " is not a composite type");
            }
            RecordCell record = new RecordCell(type.name(), type, false, context);
            record.assign(whole.type(), whole.value(), 0);
            return record;
        }
    }

    private static final class Element implements Place {
        private static final SqlType SUBSCRIPT = SqlType.of(Types.INT4);

        private final Place array;
        private final List<Computation> subscripts;
        private final List<Cell> indexes;
        private final FunctionContext context;
        private final int[] numbers;
        private @Nullable Cell element;
        private @Nullable SqlType typeOfArray;

        Element(Place array, List<Computation> subscripts, FunctionContext context) {
            this.array = array;
            this.subscripts = subscripts;
            this.indexes = subscripts.stream()
                    .map(_ -> new Cell("", SUBSCRIPT, false, context))
                    .toList();
            this.numbers = new int[subscripts.size()];
            this.context = context;
        }

        @Override
        public SqlType type() {
            DataType arrayType = array.type().type();
            DataType elementType = arrayType.baseType().elementType();
            if (elementType == null) {
                throw new SqlException(
                        DATATYPE_MISMATCH,
                        "cannot subscript type " + arrayType + " because it does not support subscripting");
            }
            return new SqlType(elementType, array.type().typmod());
        }

        @Override
        public Vector value() {
            evaluateSubscripts();
            return call(Intrinsic.SUBSCRIPT, List.of(), type());
        }

        @Override
        public void assign(SqlType type, Vector values, int row) {
            if (element == null || typeOfArray != array.type()) {
                element = new Cell("", type(), false, context);
                typeOfArray = array.type();
            }
            element.assign(type, values, row);
            evaluateSubscripts();
            DataType arrayType = array.type().type();
            boolean done = arrayType instanceof ArrayType
                    && (array instanceof Field field ? field.cell() : array) instanceof Cell cell
                    && cell.setElement(numbers, element.value());
            if (!done) {
                SqlType changed = new SqlType(arrayType.baseType(), array.type().typmod());
                array.assign(changed, call(Intrinsic.ASSIGN_ELEMENT, List.of(element), changed), 0);
            }
        }

        private void evaluateSubscripts() {
            for (int i = 0; i < indexes.size(); i++) {
                subscripts.get(i).assignTo(indexes.get(i));
                if (indexes.get(i).value().isNull(0)) {
                    throw new SqlException(NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
                }
                numbers[i] = (int) ((LongVector) indexes.get(i).value()).get(0);
            }
        }

        /// Calls a function of the array, then `others`, then the subscripts.
        private Vector call(Intrinsic function, List<Cell> others, SqlType result) {
            List<SqlType> types =
                    new ArrayList<>(List.of(SqlType.of(array.type().type().baseType())));
            List<Vector> arguments = new ArrayList<>(List.of(array.value()));
            Stream.concat(others.stream(), indexes.stream()).forEach(cell -> {
                types.add(cell.type());
                arguments.add(cell.value());
            });
            Vector out = result.type().newVector();
            context.functions()
                    .intrinsic(function)
                    .bind(types, result)
                    .apply(arguments.toArray(Vector[]::new), Selection.firstRows(1), out, context);
            return out;
        }
    }
}
