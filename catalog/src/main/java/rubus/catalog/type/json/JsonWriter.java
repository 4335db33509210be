package rubus.catalog.type.json;

import rubus.storage.vector.Bytes;

/// Builds a value from its parts in the order of its text. In an object, a key comes before each value.
public interface JsonWriter {
    void beginArray();

    void beginObject();

    /// Ends the innermost array or object.
    void end();

    void key(Bytes name);

    void string(Bytes content);

    /// A number, as JSON spells it
    void number(Bytes digits);

    void bool(boolean value);

    void nullValue();

    /// A whole value of either type.
    void value(JsonValue value);

    /// What has been written, once it is complete.
    JsonValue result();
}
