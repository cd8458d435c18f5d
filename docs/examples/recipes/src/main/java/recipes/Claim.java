package recipes;

/** Says who a client is: a random number that it keeps, on disk or in the browser's storage. */
public record Claim(long secret) {}
