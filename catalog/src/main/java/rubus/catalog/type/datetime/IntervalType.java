package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import rubus.catalog.setting.FormatSettings;
import rubus.catalog.setting.FormatSettings.IntervalStyle;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// The type `interval`. Its binary form is the microseconds, the days and the months.
public final class IntervalType extends DataType {
    public IntervalType(TypeName name) {
        super(name, StoredForm.FIXED, Interval.STORED_LENGTH, Long.BYTES);
    }

    /// The arguments are the mask of the [IntervalFields] and then, perhaps, the precision.
    @Override
    public int typmod(List<Integer> arguments) {
        IntervalFields fields =
                arguments.isEmpty() || arguments.size() > 2 ? null : IntervalFields.ofMask(arguments.getFirst());
        if (fields == null) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid INTERVAL type modifier");
        }
        return fields.typmod(
                arguments.size() == 1 ? -1 : MicrosecondType.precision(arguments.getLast(), "INTERVAL(%d)"));
    }

    @Override
    public String displayName(int typmod) {
        int precision = IntervalFields.precision(typmod);
        return displayName() + IntervalFields.ofTypmod(typmod).suffix() + (precision < 0 ? "" : "(" + precision + ")");
    }

    @Override
    public void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        set(out, outRow, IntervalFields.coerce(get(values, row), typmod));
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        set(out, row, IntervalParser.parse(text.toString(), typmod, style(context)));
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        IntervalPrinter.print(get(values, row), style(context), out);
    }

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        long micros = reader.readLong();
        int days = reader.readInt();
        int months = reader.readInt();
        reader.expectEnd();
        set(out, row, IntervalFields.coerce(new Interval(months, days, micros), typmod));
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        Interval value = get(values, row);
        out.appendLong(value.micros());
        out.appendInt(value.days());
        out.appendInt(value.months());
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return get(left, leftRow).compareTo(get(right, rightRow));
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        Interval value = get(values, row);
        Keys.writeInteger(value.spanDays(), key);
        Keys.writeInteger(value.spanRemainder(), key);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    /// The hash of the low 64 bits of the length in microseconds.
    @Override
    public int hash(Vector values, int row) {
        Interval value = get(values, row);
        return PostgresHash.ofLong(value.spanDays() * MICROS_PER_DAY + value.spanRemainder());
    }

    private static Interval get(Vector values, int row) {
        return Interval.from(((BytesVector) values).get(row));
    }

    private static void set(Vector out, int row, Interval value) {
        ((BytesVector) out).set(row, value.bytes());
    }

    private static IntervalStyle style(TypeContext context) {
        return context.settings().get(FormatSettings.INTERVAL_STYLE);
    }
}
