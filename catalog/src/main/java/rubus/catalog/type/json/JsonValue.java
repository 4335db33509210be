package rubus.catalog.type.json;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.Encoded;
import rubus.storage.vector.Bytes;

/// A view of a value of `json` or `jsonb`.
public sealed interface JsonValue extends Encoded permits JsonText, Jsonb {
    /// A key of an object with its value.
    record Member(Bytes key, JsonValue value) {}

    static JsonValue from(AnyValue value) {
        return value.type().baseType() instanceof JsonbType ? new Jsonb(value.bytes()) : new JsonText(value.bytes());
    }

    JsonKind kind();

    /// The elements of an array; none for anything else.
    List<? extends JsonValue> elements();

    /// The members of an object; none for anything else.
    List<Member> members();

    /// The value of a key, if this is an object that has it.
    @Nullable
    JsonValue field(Bytes key);

    /// The content of a string, null for JSON's null, and the text form of anything else.
    @Nullable
    Bytes asText();

    /// Sends the value to a writer part by part, so that any spacing and escapes of its own are lost.
    void copyTo(JsonWriter out);

    /// An element, if this is an array that has it. Negative positions count from the end.
    default @Nullable JsonValue element(int position) {
        List<? extends JsonValue> all = elements();
        int index = position < 0 ? all.size() + position : position;
        return index >= 0 && index < all.size() ? all.get(index) : null;
    }

    /// Where one step of a path leads: a key, or the position in an array that it spells.
    default @Nullable JsonValue child(Bytes step) {
        if (kind() != JsonKind.ARRAY) {
            return field(step);
        }
        Integer position = position(step);
        return position == null ? null : element(position);
    }

    /// The position that a step of a path spells, if any.
    static @Nullable Integer position(Bytes step) {
        try {
            return Integer.valueOf(step.toString().stripLeading());
        } catch (NumberFormatException _) {
            return null;
        }
    }
}
