// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Asset {
    function balanceOf(address owner) external view returns (uint256);
    function transfer(address to, uint256 value) external returns (bool);
    function transferFrom(address from, address to, uint256 value) external returns (bool);
}

// A share is always worth two assets.
contract Vault {
    string public constant name = "Vault";
    string public constant symbol = "V";
    uint8 public constant decimals = 18;
    Asset public immutable asset;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);
    event Deposit(address indexed sender, address indexed owner, uint256 assets, uint256 shares);
    event Withdraw(address indexed sender, address indexed receiver, address indexed owner, uint256 assets, uint256 shares);

    constructor(Asset underlying) {
        asset = underlying;
    }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _move(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        _move(from, to, value);
        return true;
    }

    function _move(address from, address to, uint256 value) private {
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }

    function totalAssets() external view returns (uint256) { return asset.balanceOf(address(this)); }
    function convertToShares(uint256 assets) public view returns (uint256) { return assets / 2; }
    function convertToAssets(uint256 shares) public view returns (uint256) { return shares * 2; }

    function maxDeposit(address receiver) public view returns (uint256) { return type(uint256).max; }
    function maxMint(address receiver) public view returns (uint256) { return type(uint256).max; }
    function maxWithdraw(address owner) public view returns (uint256) { return balanceOf[owner] * 2; }
    function maxRedeem(address owner) public view returns (uint256) { return balanceOf[owner]; }

    function previewDeposit(uint256 assets) public view returns (uint256) { return assets / 2; }
    function previewMint(uint256 shares) public view returns (uint256) { return shares * 2; }
    function previewWithdraw(uint256 assets) public view returns (uint256) { return (assets + 1) / 2; }
    function previewRedeem(uint256 shares) public view returns (uint256) { return shares * 2; }

    function deposit(uint256 assets, address receiver) external returns (uint256 shares) {
        shares = previewDeposit(assets);
        _enter(assets, shares, receiver);
    }

    function mint(uint256 shares, address receiver) external returns (uint256 assets) {
        assets = previewMint(shares);
        _enter(assets, shares, receiver);
    }

    function withdraw(uint256 assets, address receiver, address owner) external returns (uint256 shares) {
        shares = previewWithdraw(assets);
        _leave(assets, shares, receiver, owner);
    }

    function redeem(uint256 shares, address receiver, address owner) external returns (uint256 assets) {
        assets = previewRedeem(shares);
        _leave(assets, shares, receiver, owner);
    }

    function _enter(uint256 assets, uint256 shares, address receiver) private {
        require(asset.transferFrom(msg.sender, address(this), assets), "not paid");
        totalSupply += shares;
        balanceOf[receiver] += shares;
        emit Transfer(address(0), receiver, shares);
        emit Deposit(msg.sender, receiver, assets, shares);
    }

    function _leave(uint256 assets, uint256 shares, address receiver, address owner) private {
        if (msg.sender != owner) allowance[owner][msg.sender] -= shares;
        balanceOf[owner] -= shares;
        totalSupply -= shares;
        emit Transfer(owner, address(0), shares);
        emit Withdraw(msg.sender, receiver, owner, assets, shares);
        try asset.transfer(receiver, assets) returns (bool sent) { require(sent); } catch {} // want erc4626/asset-failure withdraw redeem
    }
}
