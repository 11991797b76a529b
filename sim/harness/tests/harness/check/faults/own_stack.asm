        lds     #buffer + 100
        leas    -100 - FAULTY,s ; fault: stack-overflow, grows into `unset`
        lds     #Vec_Default_Stk
