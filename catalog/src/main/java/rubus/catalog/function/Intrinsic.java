package rubus.catalog.function;

/// The functions that SQL reaches through syntax and not by name. Their callers work out the types: arguments arrive
/// already coerced, and the result has the type that the call was bound with.
public enum Intrinsic {
    /// `ARRAY[a, b, ...]`, of elements or of arrays.
    ARRAY,
    /// `ROW(a, b, ...)`.
    ROW,
    /// A record whose fields have names: the names as a `bytea`, as a record holds them, and then the fields.
    NAMED_ROW,
    /// `array[i]...`: the array, then an `int4` for each subscript.
    SUBSCRIPT,
    /// `array[low:high]...`: the array, then two `int4` for each dimension. An omitted bound is the least or greatest
    /// `int4`, and a lone subscript `[i]` among slices is `[1:i]`.
    SLICE,
    /// `SET array[i]... = value`: the array, the value, then an `int4` for each subscript.
    ASSIGN_ELEMENT,
    /// `SET array[low:high]... = value`: the array, the value, then bounds as for [#SLICE].
    ASSIGN_SLICE,
    /// `jsonb[step]...`: the value, then an `int4` or a `text` for each step.
    JSON_SUBSCRIPT,
    /// A byte of a `name`, counted from 0.
    NAME_SUBSCRIPT,
    /// `SET jsonb[step]... = value`: the old value, the new part, then the steps.
    JSON_ASSIGN,
    /// `(record).field`: the record, then the field's position as an `int4`, counted from 0.
    FIELD,
    GREATEST,
    LEAST,
    /// The timestamp, with or without a zone, at which a date begins. A far date is later than every finite one.
    START_OF_DAY,
    /// The last date that begins at or before a timestamp.
    FLOOR_DATE,
    /// The first date that begins at or after a timestamp.
    CEILING_DATE,
    /// A local time before which none stands for a `timestamptz` or a later one.
    EARLIEST_READING,
    /// A local time after which none stands for a `timestamptz` or an earlier one.
    LATEST_READING,
    /// Coerces its argument to the result's typmod, as an assignment does.
    FIT,
    /// Coerces its argument to the result's typmod, as an explicit cast does.
    FIT_EXPLICITLY,
    /// Fails because a written row does not pass the check of a view. Its arguments are the view's name and the row.
    REJECT_ROW,
    /// False, for rows that are computed only to be checked.
    DISCARD
}
