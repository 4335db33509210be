package rubus.catalog.type.datetime;

import rubus.catalog.setting.FormatSettings;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The type `date`.
public final class DateType extends LongType {
    public DateType(TypeName name) {
        super(name, StoredForm.SIGNED, Integer.BYTES);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        return DateTimeParser.parseDate(text, context);
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        DateTimePrinter.printDate((int) value, context.settings().get(FormatSettings.DATE_STYLE), out);
    }

    @Override
    protected long received(long value, int typmod) {
        return Dates.isFinite((int) value) ? Dates.checked(value) : value;
    }
}
