// Passes a reset to another clock. The request stands until the far side is seen to be in reset, so even a
// short one gets through to a slow clock.
`default_nettype none

module slicecrypt_reset_crossing (
    input  wire s_aclk,
    input  wire s_aresetn,
    input  wire m_aclk,
    output reg  m_aresetn
);
    reg s_request;
    (* ASYNC_REG = "TRUE", SHREG_EXTRACT = "NO" *) reg [1:0] request_sync;
    (* ASYNC_REG = "TRUE", SHREG_EXTRACT = "NO" *) reg [1:0] answer_sync;
    reg m_answer;

    initial {s_request, request_sync, m_aresetn, m_answer, answer_sync} = 7'b1_11_0_0_00;

    always @(posedge s_aclk) begin
        answer_sync <= {answer_sync[0], m_answer};
        s_request <= !s_aresetn || s_request && !answer_sync[1];
    end

    always @(posedge m_aclk) begin
        request_sync <= {request_sync[0], s_request};
        m_aresetn <= !request_sync[1];
        m_answer <= !m_aresetn;
    end
endmodule

`default_nettype wire
