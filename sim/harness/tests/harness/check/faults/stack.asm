        leas    -772 - FAULTY,s ; fault: stack-overflow, 773 bytes deep, and grows into `buffer+99`
        leas    772 + FAULTY,s
