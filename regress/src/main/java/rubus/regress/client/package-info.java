/// A thin client over pgjdbc that sends statements untouched and keeps all of the answer, as psql would.
///
/// Begin with [Client].
@NullMarked
package rubus.regress.client;

import org.jspecify.annotations.NullMarked;
