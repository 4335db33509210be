package rubus.protocol.connection;

import rubus.protocol.auth.ScramVerifier;
import rubus.protocol.message.Report;
import rubus.protocol.message.Startup;

/// What stands behind a listening socket. It is called from the threads of many connections at once.
public interface Service {
    /// What to check the user's password against: a [decoy][ScramVerifier#decoy] if there is no such user.
    ScramVerifier verifier(String user);

    /// Starts a session for a client that has proved who it is, or throws to refuse it.
    Conversation open(Startup startup, Client client);

    /// Cancels the statement that a session is running, if the secret is that session's.
    void cancel(int processId, int secret);

    /// What to tell the client about something that the service or one of its conversations threw.
    Report explain(Throwable failure);
}
