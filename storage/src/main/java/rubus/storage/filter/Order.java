package rubus.storage.filter;

import rubus.storage.vector.Vector;

/// Compares a value with another, perhaps of another type. Neither is NULL.
///
/// It never contradicts the order of either type: a greater left value, or a lesser right one, gives no lesser answer.
@FunctionalInterface
public interface Order {
    int compare(Vector left, Vector right);
}
