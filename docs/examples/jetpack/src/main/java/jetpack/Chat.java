package jetpack;

/** A message, in either direction. One that its constructor refuses is dropped. */
public record Chat(String text) {
    public Chat {
        if (text.length() > 200 || text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a chat is one line of at most 200 characters");
        }
    }
}
