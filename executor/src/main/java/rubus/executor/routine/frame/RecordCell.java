package rubus.executor.routine.frame;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// A variable of a composite type, or of type `record`, which takes on the fields of whatever is assigned to it. Each
/// field is a [Cell], so reading or changing one costs no more than a plain variable does.
public final class RecordCell implements Holder {
    private static final int MAX_KEPT_SHAPES = 16;

    /// One set of fields that the variable has had. Statements are analyzed again when it has another.
    public static final class Shape {
        private final SqlType type;
        private final List<RowField> fields;
        private final List<String> names;
        private final Cell[] cells;

        private Shape(Key key, FunctionContext context) {
            this.type = SqlType.of(key.type);
            this.fields = key.fields;
            this.names = fields.stream().map(RowField::name).toList();
            this.cells = fields.stream()
                    .map(field -> new Cell(field.name(), field.type(), false, context))
                    .toArray(Cell[]::new);
        }

        public List<RowField> fields() {
            return fields;
        }

        public Cell cell(int index) {
            return cells[index];
        }

        @Nullable
        Cell cell(String name) {
            int index = names.indexOf(name);
            return index < 0 ? null : cells[index];
        }
    }

    private record Key(DataType type, List<RowField> fields) {}

    private final String name;
    private final SqlType declared;
    private final boolean notNull;
    private final FunctionContext context;
    private final BytesVector whole = new BytesVector();
    private final Map<Key, Shape> shapes = new HashMap<>();

    /// Null for a `record` that has not been assigned.
    private @Nullable Shape shape;

    private boolean isNull = true;

    RecordCell(String name, DataType type, boolean notNull, FunctionContext context) {
        this.name = name;
        this.declared = SqlType.of(type);
        this.notNull = notNull;
        this.context = context;
        this.shape = isFixed() ? shapeFor(type, ((RecordType) type).fields(context)) : null;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public SqlType type() {
        return shape == null ? declared : shape.type;
    }

    public boolean isNull() {
        return isNull;
    }

    public @Nullable Shape shape() {
        return shape;
    }

    /// Whether its type fixes its fields.
    public boolean isFixed() {
        return declared.type() != Types.RECORD;
    }

    @Override
    public Vector value() {
        whole.reset(1);
        if (isNull || shape == null) {
            whole.setNull(0);
            return whole;
        }
        List<AnyValue> values = new ArrayList<>(shape.cells.length);
        for (Cell cell : shape.cells) {
            values.add(new AnyValue(cell.type().type(), cell.value(), 0));
        }
        RecordValue record = shape.type.type() instanceof CompositeType composite
                ? RecordValue.of(composite, values)
                : RecordValue.named(shape.names, values);
        whole.refer(0, record.bytes());
        return whole;
    }

    @Override
    public void clear() {
        isNull = true;
        if (!isFixed()) {
            shape = null;
        } else if (shape != null) {
            for (Cell cell : shape.cells) {
                cell.clear();
            }
        }
    }

    @Override
    public void assign(SqlType sourceType, Vector values, int row) {
        DataType source = sourceType.type().baseType();
        if (values.isNull(row)) {
            if (notNull) {
                throw Cell.nullRefused(name);
            }
            clear();
        } else if (source instanceof RecordType) {
            assignRecord(source, RecordValue.from(((BytesVector) values).get(row)));
        } else if (isFixed() && source == Types.TEXT) {
            assign(AnyValue.parse(declared, source.format(values, row, context), context));
        } else {
            throw new SqlException(DATATYPE_MISMATCH, "cannot assign non-composite value to a record variable");
        }
    }

    /// The shape in which it holds rows with these fields.
    public Shape shapeFor(List<RowField> fields) {
        return isFixed() ? requireShape() : shapeFor(Types.RECORD, fields);
    }

    /// Takes on a shape and stops being NULL. The caller then sets the cells.
    public void become(Shape newShape) {
        shape = newShape;
        isNull = false;
    }

    /// Takes the value of a variable of the same composite type.
    public void copyOf(RecordCell other) {
        Shape own = requireShape();
        for (int i = 0; i < own.cells.length; i++) {
            own.cells[i].set(other.requireShape().cells[i].value(), 0);
        }
        isNull = other.isNull;
    }

    /// The field of this name, to be assigned to.
    Place field(String fieldName) {
        Shape present = requireShape();
        Cell cell = present.cell(fieldName);
        if (cell == null) {
            throw missingField(fieldName);
        }
        return cell;
    }

    /// Notes that a field has been assigned to.
    void fieldChanged() {
        isNull = false;
    }

    public Shape requireShape() {
        if (shape == null) {
            throw missingField("");
        }
        return shape;
    }

    SqlException missingField(String fieldName) {
        return shape == null
                ? new SqlException(OBJECT_NOT_IN_PREREQUISITE_STATE, "record \"" + name + "\" is not assigned yet")
                        .detail("The tuple structure of a not-yet-assigned record is indeterminate.")
                : new SqlException(UNDEFINED_COLUMN, "record \"" + name + "\" has no field \"" + fieldName + "\"");
    }

    private void assignRecord(DataType source, RecordValue record) {
        List<AnyValue> values = record.fields(context);
        Shape target = isFixed() ? requireShape() : shapeFor(source, fieldsOf(source, record, values));
        for (int i = 0; i < target.cells.length; i++) {
            if (i < values.size()) {
                target.cells[i].assign(values.get(i));
            } else {
                target.cells[i].assignNull();
            }
        }
        become(target);
    }

    private List<RowField> fieldsOf(DataType source, RecordValue record, List<AnyValue> values) {
        if (source instanceof CompositeType composite) {
            return composite.fields(context);
        }
        List<String> names = record.names(context);
        return IntStream.range(0, values.size())
                .mapToObj(
                        i -> new RowField(names.get(i), SqlType.of(values.get(i).type())))
                .toList();
    }

    private Shape shapeFor(DataType type, List<RowField> fields) {
        if (shapes.size() == MAX_KEPT_SHAPES) {
            shapes.clear();
        }
        return shapes.computeIfAbsent(new Key(type, fields), key -> new Shape(key, context));
    }
}
