package rubus.executor.function.json;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.AggregateFunction;
import rubus.catalog.function.CallSite;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.json.JsonText;
import rubus.catalog.type.json.JsonTextWriter;
import rubus.catalog.type.json.JsonWriter;
import rubus.catalog.type.json.Jsonb;
import rubus.executor.function.aggregate.GroupState;
import rubus.executor.function.aggregate.StateAccumulator;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// The aggregates that collect values in a JSON array or object.
public final class JsonAggregates {
    private static final JsonTextWriter.Spacing SPACED = JsonTextWriter.Spacing.of(", ", " : ", " ");
    private static final JsonTextWriter.Spacing LINE_BY_LINE = JsonTextWriter.Spacing.of(", \n ", " : ", " ");

    private JsonAggregates() {}

    @AggregateFunction(name = "json_agg", arguments = "anyelement", returns = "json", ordered = true)
    @AggregateFunction(name = "jsonb_agg", arguments = "anyelement", returns = "jsonb", ordered = true)
    @AggregateFunction(
            name = "json_object_agg",
            arguments = {"any", "any"},
            returns = "json",
            ordered = true)
    @AggregateFunction(
            name = "jsonb_object_agg",
            arguments = {"any", "any"},
            returns = "jsonb",
            ordered = true)
    static Accumulator collect(CallSite site, TypeContext context) {
        return new StateAccumulator<>(site.resultType(), () -> new Collected(site, context));
    }

    private static final class Collected implements GroupState<Collected> {
        private static final long OVERHEAD_BYTES = 64;

        private final CallSite site;
        private final TypeContext context;

        /// The keys, if any, and the encoded values, each behind its length.
        private final BytesBuilder parts = new BytesBuilder();

        Collected(CallSite site, TypeContext context) {
            this.site = site;
            this.context = context;
        }

        private boolean isObject() {
            return site.arguments().size() == 2;
        }

        @Override
        public void add(Vector[] arguments, int row) {
            JsonWriter out = JsonEncoder.writerFor(site.resultType(), JsonTextWriter.Spacing.COMPACT);
            JsonEncoder encoder = new JsonEncoder(out, context);
            if (isObject()) {
                if (arguments[0].isNull(row)) {
                    throw new SqlException(INVALID_PARAMETER_VALUE, "field name must not be null");
                }
                append(encoder.keyText(new AnyValue(site.argumentType(0), arguments[0], row)));
            }
            int last = isObject() ? 1 : 0;
            encoder.value(new AnyValue(site.argumentType(last), arguments[last], row));
            append(out.result().bytes());
        }

        private void append(Bytes part) {
            parts.appendInt(part.length());
            parts.append(part);
        }

        @Override
        public void merge(Collected other) {
            parts.append(other.parts.view());
        }

        @Override
        public @Nullable Object result() {
            if (parts.length() == 0) {
                return null;
            }
            boolean inLines = !isObject() && JsonEncoder.hasParts(site.argumentType(0));
            JsonWriter out = JsonEncoder.writerFor(site.resultType(), inLines ? LINE_BY_LINE : SPACED);
            if (isObject()) {
                out.beginObject();
            } else {
                out.beginArray();
            }
            for (BinaryReader reader = new BinaryReader(parts.view()); reader.remaining() > 0; ) {
                if (isObject()) {
                    out.key(requireNonNull(reader.readValue()));
                }
                Bytes value = requireNonNull(reader.readValue());
                out.value(site.resultType() == Types.JSONB ? new Jsonb(value) : new JsonText(value));
            }
            out.end();
            return out.result();
        }

        @Override
        public long retainedBytes() {
            return OVERHEAD_BYTES + parts.array().length;
        }
    }
}
